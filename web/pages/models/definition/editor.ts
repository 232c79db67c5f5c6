import {
  type CoefficientTable,
  type DefinedModel,
  defineModel,
  type Definition,
  type DefinitionFactor,
  type EquationPart,
  type DefinableFinding,
  readCoefficients,
  withCoefficients,
} from "gynrisk/workbench";
import { messageOf } from "../../../../wasm/src/error.ts";
import type { WorkbenchPage } from "../../../components/workbench/page.ts";
import { Steps } from "../../../components/workbench/steps.ts";
import { type Draft, storeDraft } from "./draft.ts";

/** In milliseconds. "−" on the way to "−0.35" must not flash a fault. */
const typingPause = 300;

/** A draft, with what the core makes of it. */
export class Editor {
  readonly page: WorkbenchPage;
  readonly steps = new Steps<"table" | "terms" | "bands" | "source" | "examples">();
  draft: Draft;
  made?: DefinedModel;
  /** Why the core gave no answer. */
  failure?: string;
  /** By equation, what was found in its table. */
  readonly tables: Partial<Record<EquationPart, CoefficientTable>> = {};
  /** Whether the browser has refused to store the draft. */
  unstored = false;
  /** The draft before the last removal or replacement, until the next edit. */
  undo?: { text: string; draft: Draft };
  #edits = 0;
  #assembled = -1;
  #timer?: number;

  constructor(page: WorkbenchPage, draft: Draft) {
    this.page = page;
    this.draft = draft;
    void this.assemble();
  }

  get definition(): Definition {
    return this.draft.definition;
  }

  /** Whether `made` is of an earlier draft. */
  get isStale(): boolean {
    return this.#assembled !== this.#edits;
  }

  finding(key: string | undefined): DefinableFinding | undefined {
    return this.made?.findings.findLast((finding) => finding.key === key);
  }

  change(edit: () => unknown, pause = 0): void {
    edit();
    this.undo = undefined;
    this.unstored = !storeDraft(this.draft);
    this.#edits++;
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => void this.assemble(), pause);
    this.page.requestUpdate();
  }

  type(edit: () => unknown): void {
    this.change(edit, typingPause);
  }

  /** A change that takes work away, and so can be undone. */
  remove(text: string, edit: () => unknown): void {
    const draft = structuredClone(this.draft);
    this.change(edit);
    this.undo = { text, draft };
  }

  /** What the draft makes as it stands now. */
  async assemble(): Promise<DefinedModel | undefined> {
    const edit = this.#edits;
    const answer = await this.page
      .workbench()
      .then((workbench) => defineModel(workbench, this.definition))
      .catch(messageOf);
    if (edit !== this.#edits) return this.assemble();
    this.#assembled = edit;
    this.failure = typeof answer === "string" ? answer : undefined;
    if (typeof answer !== "string") this.made = answer;
    this.page.requestUpdate();
    return this.failure ? undefined : this.made;
  }

  /** Makes an equation's terms from its pasted table, unless the user must first choose columns. */
  readTable(part: EquationPart, columns?: number[]): Promise<void> {
    // The next tick may come before this one is answered.
    for (const column of (columns && this.tables[part]?.columns) ?? [])
      column.chosen = columns?.includes(column.position) || undefined;
    return this.page.run("Reading the table", async ({ signal }) => {
      const { definition, pasted } = this.draft;
      const findings = (definition.findings ?? []).filter(({ key }) => this.isUsed(key, part));
      const workbench = await this.page.workbench();
      const found = await readCoefficients(workbench, pasted[part] ?? "", { columns, findings });
      if (signal.aborted) return;
      this.tables[part] = found;
      if (!found.terms) return;
      // A table with no header says nothing against what the user has chosen.
      const scale = found.scale ?? definition.scale;
      const replace = () =>
        (this.draft.definition = withCoefficients(definition, { ...found, scale }, part));
      if (definition[part]?.length)
        this.remove("The table’s terms have replaced the earlier ones.", replace);
      else this.change(replace);
    });
  }

  /** Those of every term and exclusion. */
  factors(except?: EquationPart): DefinitionFactor[] {
    const { exclusions = [] } = this.definition;
    const parts = (["terms", "fallback_terms"] as const).filter((part) => part !== except);
    return [
      ...parts
        .flatMap((part) => this.definition[part] ?? [])
        .flatMap(({ factors = [] }) => factors),
      ...exclusions.flatMap(({ when }) => when ?? []),
    ];
  }

  /** Whether a factor may name one of the definition's own findings. */
  isUsed(key: string, except?: EquationPart): boolean {
    const id = this.finding(key)?.id ?? key;
    return this.factors(except).some(
      ({ finding, formula }) => finding === key || formula?.includes(id),
    );
  }

  /** Adds a finding of the definition's own, and returns its key. */
  addFinding(label?: string): string {
    const findings = (this.definition.findings ??= []);
    let number = 1;
    while (findings.some(({ key }) => key === `new ${number}`)) number++;
    findings.push({ key: `new ${number}`, label, type: "number" });
    return `new ${number}`;
  }
}
