import {
  type AbsentHeader,
  absentHeaders,
  ChoiceNeeded,
  confirmed,
  type Control,
  GynriskError,
  type Inspection,
  kindOfSavedFile,
  type ReadOptions,
  readOptionsIn,
  readProtocol,
  readRecipe,
  type Recipe,
  renamed,
  type Table,
  type Values,
  withProtocol,
  writeRecipe,
} from "gynrisk/workbench";
import { distinctFrom } from "../../../wasm/src/unit-profile.ts";
import { download } from "../shared/download.ts";
import { keptFiles } from "../unit/kept-models.ts";
import type { WorkbenchPage } from "./page.ts";

interface Opened {
  file: File;
  synthetic: boolean;
}

/** A recipe that does not fit the open table as it stands. */
export interface Misfit {
  /** The recipe as it was opened, for trying on another table. */
  original: Recipe;
  /** The recipe with the columns that the user has matched so far. */
  recipe: Recipe;
  /** The headers that are still to be named. */
  absent: AbsentHeader[];
  /** Why the recipe cannot be used at all. */
  refusal?: string;
}

/** The choices that change how cells are read. The others are checked when a job starts. */
const inspected = (recipe: Recipe): Recipe => ({
  ...recipe,
  validate: undefined,
  develop: undefined,
  network: undefined,
  seed: undefined,
  predictors: (recipe.predictors ?? []).flatMap((one) =>
    "model" in one ? [] : [{ ...one, cut_off: undefined, apparent: undefined }],
  ),
});

const keyOf = (recipe: Recipe, columns: string[]) => JSON.stringify([inspected(recipe), columns]);

/** Whether the recipe holds any choice besides its models and its options for reading the file. */
export const hasChoices = (recipe: Recipe) =>
  Object.entries(recipe).some(
    ([key, value]) => value !== undefined && key !== "models" && !(key in readOptionsIn({})),
  );

/** A page's table and the choices made about it. A step that fails leaves all as it was. */
export class TableSource {
  static #made = 0;
  /** A unique number that tells apart the controls of two tables on one page. */
  readonly number = ++TableSource.#made;
  readonly page: WorkbenchPage;
  open?: Opened & { table: Table };
  recipe: Recipe = {};
  inspection?: Inspection;
  /** The recipe that `inspection` was made from. It lags behind `recipe` during quick edits. */
  inspectedRecipe: Recipe = {};
  /** A file that waits to be told how it is to be read. */
  question?: { file: File; recipe: Recipe; need: ChoiceNeeded };
  misfit?: Misfit;
  /** Choices have been made since the recipe was opened or saved. */
  unsaved = false;
  /** Columns that the page will read as numbers, besides the findings and the recipe's predictors. */
  alsoRead: () => string[] = () => [];
  /** Whether the page can follow a multicentre protocol. */
  takesProtocols = false;
  /** What the list of the outcome's values is narrowed to. */
  outcomeSearch = "";
  readonly #changed: () => void;
  readonly #values = new Map<string, Values | undefined>();
  #inspecting: Promise<unknown> = Promise.resolve();
  #inspectedKey = "";

  /** `changed` is told whenever results made so far no longer hold. */
  constructor(page: WorkbenchPage, changed: () => void, { takesDrops = true } = {}) {
    this.page = page;
    this.#changed = changed;
    // Start the workbench while the user picks a file. A failure is reported when it is first used.
    page.workbench().catch(() => undefined);
    if (!takesDrops) return;
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      const [file] = event.dataTransfer?.files ?? [];
      if (!file || !page.isConnected) return;
      event.preventDefault();
      void (/\.json$/i.test(file.name) ? this.openJson(file) : this.openFile(file));
    });
  }

  /** A table is open, and no recipe waits to be told its columns. */
  get ready(): boolean {
    return this.open !== undefined && !this.misfit?.absent.length;
  }

  /** The name of a file to be saved. */
  named(ending: string): string {
    return `${this.open?.file.name.replace(/\.[^.]*$/, "") ?? "table"}-${ending}`;
  }

  /** A recipe that was opened before any table, or did not fit the last, is tried on this one. */
  async openFile(
    file: File,
    recipe: Recipe = this.misfit?.original ?? (this.open ? this.#carriedOver() : this.recipe),
    synthetic = false,
  ) {
    if (this.page.mayDiscard()) await this.read(file, recipe, synthetic);
  }

  /** What is not about one table, and so stays when another is opened. */
  #carriedOver(): Recipe {
    const { models, validate } = this.recipe;
    return validate?.protocol ? withProtocol({ models }, validate.protocol) : { models };
  }

  /** Opens the same file read another way. That may change its columns, so choices about them go. */
  reopen(edit: ReadOptions) {
    const { sheet, separator, encoding } = this.recipe;
    const recipe = { sheet, separator, encoding, ...this.#carriedOver(), ...edit };
    return this.open && this.openFile(this.open.file, recipe, this.open.synthetic);
  }

  read(file: File, recipe: Recipe, synthetic = file === this.open?.file && this.open.synthetic) {
    return this.page.run(`Reading ${file.name}`, (control) =>
      this.#read({ file, synthetic }, recipe, control),
    );
  }

  /** A recipe, a protocol or a model file. */
  openJson(file: File) {
    return this.page.run(`Reading ${file.name}`, async (control) => {
      const bytes = new Uint8Array(await file.arrayBuffer());
      const kind = kindOfSavedFile(bytes);
      if (!kind) return this.addModel(bytes, control);
      if (kind === "protocol" && this.takesProtocols) {
        const { protocol } = await readProtocol(await this.page.workbench(), bytes);
        // A kept copy of one of its models knows the patients that it was fitted to.
        const kept = keptFiles().filter(({ id }) => protocol.models?.some((one) => one.id === id));
        const models = [...(this.recipe.models ?? []), ...kept];
        return this.#takeModels(withProtocol({ ...this.recipe, models }, protocol), control);
      }
      // A protocol that is open already stays, unless the recipe has its own.
      const { protocol } = this.recipe.validate ?? {};
      const saved = readRecipe(bytes);
      const recipe = protocol && !saved.validate?.protocol ? withProtocol(saved, protocol) : saved;
      if (!this.open) this.recipe = recipe;
      else if (this.page.mayDiscard()) await this.#read(this.open, recipe, control);
    });
  }

  /** A different model that has its id stays, and this one gets a number. */
  async addModel(source: Uint8Array | string, control: Control) {
    const workbench = await this.page.workbench();
    const made = this.inspection?.models.flatMap(({ id }) => workbench.addedModel(id) ?? []) ?? [];
    const held = await Promise.all(
      [...made, ...(this.recipe.models ?? [])].map((one) => workbench.addModel(one)),
    );
    let model = await workbench.addModel(source);
    const distinct = distinctFrom(held, model);
    if (distinct.id !== model.id) {
      const { id } = model;
      await workbench.addModel(held.find((one) => one.id === id) ?? model);
      model = await workbench.addModel(distinct);
    }
    const models = [...(this.recipe.models ?? []).filter(({ id }) => id !== model.id), model];
    await this.#takeModels({ ...this.recipe, models }, control);
  }

  async #takeModels(recipe: Recipe, control: Control) {
    if (this.open) this.#adopt(recipe, await this.#inspect(this.open.table, recipe, control));
    this.recipe = recipe;
    this.#changed();
  }

  /** Forgets a recipe that waits for a table, or that does not fit this one. */
  clearRecipe(): void {
    if (!this.open) this.recipe = {};
    if (this.question) this.question.recipe = readOptionsIn(this.question.recipe);
    this.misfit = undefined;
    this.page.requestUpdate();
  }

  /** Matches a recipe's header to the column `to`. Without `to`, the recipe drops what used it. */
  rename(header: string, to?: string) {
    const { open, misfit } = this;
    if (!open || !misfit) return;
    misfit.recipe = renamed(misfit.recipe, header, to);
    return this.page.run("Checking the columns", async (control) => {
      const fitted = await this.#fit(open.table, misfit.recipe, control);
      if (misfit !== this.misfit || control.signal.aborted) return;
      if ("inspection" in fitted) {
        this.#adopt(misfit.recipe, fitted.inspection);
        [this.recipe, this.misfit, this.unsaved] = [misfit.recipe, undefined, true];
        this.#changed();
      } else Object.assign(misfit, fitted);
    });
  }

  /** Applies a choice that may change how cells are read, and inspects the table again. */
  async reread(edit: Recipe) {
    this.change(edit);
    await this.page.run("Checking the columns", () => this.refresh());
  }

  /**
   * Brings `inspection` up to date. It is quick, and a choice stands whatever job comes next, so it
   * is never cancelled. Of the choices that are made while it runs, only the last is inspected.
   */
  refresh(): Promise<void> {
    const turn = this.#inspecting.then(async () => {
      const { open, recipe } = this;
      const columns = this.alsoRead();
      if (!open || keyOf(recipe, columns) === this.#inspectedKey) return;
      const inspection = await this.#inspect(open.table, recipe, undefined, columns);
      if (open === this.open) this.#adopt(recipe, inspection, columns);
      this.page.requestUpdate();
    });
    this.#inspecting = turn.catch(() => undefined);
    return turn;
  }

  /** Applies a choice that does not change how cells are read. */
  change(edit: Recipe): void {
    this.page.cancel();
    this.recipe = { ...this.recipe, ...edit };
    this.unsaved = true;
    this.#changed();
    this.page.requestUpdate();
  }

  /** A column's values; nothing until they have been fetched, when the page is drawn again. */
  values(column: string, asWritten = false): Values | undefined {
    const key = JSON.stringify([column, asWritten]);
    const table = this.open?.table;
    if (table && !this.#values.has(key)) {
      this.#values.set(key, undefined);
      table.values(column, asWritten).then(
        (values) => {
          if (table === this.open?.table) this.#values.set(key, values);
          this.page.requestUpdate();
        },
        // After a failure, forget the request, so that the next render asks again.
        () => table === this.open?.table && this.#values.delete(key),
      );
    }
    return this.#values.get(key);
  }

  saveRecipe() {
    return this.page.run("Saving the recipe", async (control) => {
      const { recipe } = this;
      const inspection = await this.open?.table.inspect(recipe, control);
      // Put the models made on this page into the recipe, which could not be replayed without them.
      const workbench = await this.page.workbench();
      const made = (recipe.predictors ?? []).flatMap((one) =>
        "model" in one && !recipe.models?.some(({ id }) => id === one.model)
          ? (workbench.addedModel(one.model) ?? [])
          : [],
      );
      const models = made.length > 0 ? [...(recipe.models ?? []), ...made] : recipe.models;
      const whole = confirmed(
        { ...recipe, models },
        inspection?.sources ?? [],
        inspection?.outcomes,
      );
      download(this.named("recipe.json"), writeRecipe(whole), "application/json");
      if (recipe === this.recipe) this.unsaved = false;
    });
  }

  close(): void {
    void this.open?.table.close();
    this.open = this.inspection = this.misfit = this.question = undefined;
    [this.recipe, this.unsaved] = [{}, false];
  }

  async #inspect(table: Table, recipe: Recipe, control?: Control, columns: string[] = []) {
    const { value } = await table.ask("table.inspect", inspected(recipe), { columns }, control);
    return value;
  }

  #adopt(recipe: Recipe, inspection: Inspection, columns: string[] = []) {
    [this.inspection, this.inspectedRecipe] = [inspection, recipe];
    this.#inspectedKey = keyOf(recipe, columns);
  }

  async #fit(
    table: Table,
    recipe: Recipe,
    control: Control,
  ): Promise<{ inspection: Inspection } | Pick<Misfit, "absent" | "refusal">> {
    try {
      const absent = hasChoices(recipe) ? await absentHeaders(table, recipe) : [];
      if (absent.length > 0) return { absent };
      return { inspection: await this.#inspect(table, recipe, control) };
    } catch (error) {
      if (!(error instanceof GynriskError) || control.signal?.aborted) throw error;
      return { absent: [], refusal: error.message };
    }
  }

  /**
   * Opens the table with the recipe's read options, or without them if they do not suit this file.
   */
  async #openTable(file: File, recipe: Recipe, control: Control): Promise<[Table, Recipe]> {
    const workbench = await this.page.workbench();
    const options = readOptionsIn(recipe);
    try {
      return [await workbench.openTable(file, options, control), recipe];
    } catch (error) {
      const chosen = Object.values(options).some((value) => value !== undefined);
      if (error instanceof ChoiceNeeded || !chosen || !hasChoices(recipe)) throw error;
      return this.#openTable(file, { ...recipe, ...readOptionsIn({}) }, control);
    }
  }

  async #read({ file, synthetic }: Opened, given: Recipe, control: Control) {
    this.question = undefined;
    let table: Table | undefined;
    let recipe = given;
    let misfit: Misfit | undefined;
    try {
      [table, recipe] = await this.#openTable(file, given, control);
      const fitted = await this.#fit(table, recipe, control);
      if (!("inspection" in fitted)) {
        if (fitted.refusal && (file === this.open?.file || !hasChoices(recipe)))
          throw new Error(fitted.refusal);
        misfit = { ...fitted, original: given, recipe };
        const { protocol } = recipe.validate ?? {};
        recipe = readOptionsIn(recipe);
        if (protocol) recipe = withProtocol(recipe, protocol);
      }
      this.#adopt(
        recipe,
        "inspection" in fitted ? fitted.inspection : await this.#inspect(table, recipe, control),
      );
    } catch (error) {
      void table?.close();
      if (!(error instanceof ChoiceNeeded)) throw error;
      this.question = { file, recipe, need: error };
      return;
    }
    void this.open?.table.close();
    this.open = { file, table, synthetic };
    [this.recipe, this.misfit, this.unsaved, this.outcomeSearch] = [recipe, misfit, false, ""];
    this.#values.clear();
    this.#changed();
  }
}
