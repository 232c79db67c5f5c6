import {
  type Inspection,
  type NetworkCandidate,
  networkCandidates,
  type NetworkOptions,
  optionAt,
  readCutPoints,
} from "gynrisk/workbench";
import { html, nothing } from "lit";
import { messageOf } from "../../../wasm/src/error.ts";
import {
  choose,
  type Options,
  tick,
  toggled,
  withEntry,
} from "../../components/workbench/controls.ts";
import { optionFields, seedField } from "../../components/workbench/option-fields.ts";
import type { TableSource } from "../../components/workbench/table-source.ts";
import type { EditorState } from "./editor-state.ts";
import { field, nodeOptions, once } from "./fields.ts";
import { outcomeStatesView } from "./outcome-states.ts";
import { requireFinished } from "./version.ts";

interface Offer {
  inspection?: Inspection;
  candidates: NetworkCandidate[];
  ready: Promise<void>;
}

/** A recipe's `network`, and the fields that set it. */
export class Choices {
  readonly #editor: EditorState;
  readonly #source: TableSource;
  /** Whether the prior is the network that is open on the page when a job starts. */
  #priorIsOpen = false;
  #edgeFrom = "";
  #offer?: Offer;
  /** By measurement, cut points that could not be read, and why. */
  readonly #unread = new Map<string, { text: string; problem: string }>();
  #readingCuts: Promise<void> = Promise.resolve();

  constructor(editor: EditorState, source: TableSource) {
    this.#editor = editor;
    this.#source = source;
    source.alsoRead = () =>
      this.#candidates.flatMap(({ name, column }) =>
        name === column && this.options.predictors?.includes(name) ? [column] : [],
      );
  }

  followOpenNetwork(): void {
    this.#priorIsOpen = true;
  }

  /** Keeps the prior as it is now, whichever network is opened next. */
  holdPrior(): void {
    if (this.#priorIsOpen) this.#source.recipe.network = this.options;
    this.#priorIsOpen = false;
  }

  /** The options for a job, once all that they rest on is known. */
  async settled(): Promise<NetworkOptions> {
    this.#survey();
    await Promise.all([this.#offer?.ready, this.#editor.settled(), this.#readingCuts]);
    const { options } = this;
    const { version } = this.#editor;
    if (this.#priorIsOpen && version) requireFinished(version);
    const [unread] = options.predictors?.flatMap((name) => this.#unread.get(name) ?? []) ?? [];
    if (unread) throw new Error(unread.problem);
    return options;
  }

  /** The recipe's choices, without those that need a prior it lacks or conflict with one it has. */
  get options(): NetworkOptions {
    const { recipe, open } = this.#source;
    const prior = this.#priorIsOpen ? this.#editor.version?.network : recipe.network?.prior;
    const options = {
      ...recipe.network,
      prior,
      synthetic: open?.synthetic === true || recipe.network?.synthetic,
    };
    if (prior) {
      const states = prior.nodes.find(({ name }) => name === prior.target)?.states;
      const matched = Object.entries(options.outcome_states ?? {}).filter(([, state]) =>
        states?.includes(state),
      );
      const outcome_states = Object.fromEntries(matched);
      return {
        ...options,
        outcome_states,
        predictors: undefined,
        cuts: undefined,
        bins: undefined,
      };
    }
    const predictors = this.#predictors;
    const cuts = Object.entries(options.cuts ?? {}).filter(
      ([name, list]) => predictors.includes(name) && list.length > 0,
    );
    return {
      ...options,
      predictors,
      cuts: Object.fromEntries(cuts),
      priors: undefined,
      prior_weight: undefined,
      outcome_states: undefined,
    };
  }

  get #predictors(): string[] {
    const named = this.#source.recipe.network?.predictors;
    const chosen =
      named?.map((name) => this.#candidates.find(({ column }) => column === name)?.name ?? name) ??
      this.#candidates.filter(({ usual }) => usual).map(({ name }) => name);
    return chosen.filter((name) => name !== this.#source.recipe.outcome?.column);
  }

  get #candidates(): NetworkCandidate[] {
    const outcome = this.#source.recipe.outcome?.column;
    return this.#offer?.candidates.filter(({ column }) => !column || column !== outcome) ?? [];
  }

  /** Asks what can be a node, whenever the columns have been read anew. */
  #survey() {
    const { open, recipe, inspection } = this.#source;
    if (!open || this.#offer?.inspection === inspection) return;
    const outcome = recipe.outcome?.event.length ? recipe.outcome : undefined;
    const offer: Offer = {
      inspection,
      candidates: this.#offer?.candidates ?? [],
      ready: networkCandidates(open.table, { ...recipe, outcome })
        // Ignore a failure here: the job will fail in the same way and report it.
        .catch(() => [])
        .then((candidates) => {
          offer.candidates = candidates;
          this.#editor.page.requestUpdate();
          void this.#source.refresh().catch(() => undefined);
        }),
    };
    this.#offer = offer;
  }

  #set(edit: NetworkOptions) {
    void this.#source.reread({ network: { ...this.#source.recipe.network, ...edit } });
  }

  #fields(group?: string) {
    const { options } = this;
    const measurements: Options = [["", optionAt("network.m1")["x-unset"] ?? ""], ...this.#nodes()];
    return optionFields(optionAt("network"), options, (edit) => this.#set(edit), {
      group,
      own: {
        m1: (label) =>
          choose(label, measurements, options.m1, (m1) => this.#set({ m1: m1 || undefined })),
      },
    });
  }

  #nodes(): Options {
    const { prior } = this.options;
    if (prior) return nodeOptions(prior);
    const [outcome, predictors] = [this.#source.recipe.outcome?.column, this.#predictors];
    return [
      ...(outcome ? [outcome] : []),
      ...this.#candidates
        .filter(({ name }) => predictors.includes(name))
        .map(({ name, label }): [string, string] => [name, label]),
    ];
  }

  /** Sets the recipe directly: `#set` would cancel the job that leaving the field may have begun. */
  async #readCuts(name: string, text: string) {
    const source = this.#source;
    source.change({});
    try {
      const list = text
        ? await readCutPoints(await source.page.workbench(), name, text)
        : undefined;
      const { network } = source.recipe;
      source.recipe = {
        ...source.recipe,
        network: { ...network, cuts: withEntry(network?.cuts, name, list) },
      };
      this.#unread.delete(name);
    } catch (error) {
      this.#unread.set(name, { text, problem: messageOf(error) });
    }
    source.page.requestUpdate();
  }

  #predictorsView() {
    const { cuts } = this.options;
    const predictors = this.#predictors;
    const candidates = this.#candidates;
    const cutsField = ({ name, label, unit }: NetworkCandidate) => {
      const unread = this.#unread.get(name);
      const text = unread?.text ?? cuts?.[name]?.join("; ");
      return html`${field(`Cut points of ${label}${unit ? `, ${unit}` : ""}`, text, (typed) => (this.#readingCuts = this.#readCuts(name, typed)))}
      ${unread ? html`<p class="message" data-level="high" role="alert">${unread.problem}</p>` : nothing}`;
    };
    return html`<fieldset class="ticks">
        <legend>Nodes besides the outcome</legend>
        ${candidates.map(({ name, label }) => tick(label, predictors.includes(name), (on) => this.#set({ predictors: toggled(predictors, name, on) })))}
      </fieldset>
      <details>
        <summary>Cut points</summary>
        <p class="muted">
          Give a measurement’s cut points with ; between them, or leave them to its quantiles.
        </p>
        <div class="fields">
          ${this.#fields("cuts")}
          ${candidates.filter(({ name, measured }) => predictors.includes(name) && (measured || cuts?.[name])).map(cutsField)}
        </div>
      </details>`;
  }

  #priorView() {
    const { prior } = this.options;
    const sources: Options = [["", "None"]];
    if (this.#editor.version)
      sources.push(["open", `The open network: ${this.#editor.version.network.name}`]);
    if (prior && !this.#priorIsOpen) sources.push(["recipe", `The recipe’s: ${prior.name}`]);
    const pick = (value: string) => {
      this.#priorIsOpen = value === "open";
      this.#set({ prior: undefined });
    };
    return html`<p class="muted">
        A prior network gives the nodes, the cut points and what an expert believes. Open one, or
        draw it under Edit.
      </p>
      <div class="fields">
        ${choose("Prior network", sources, this.#priorIsOpen ? "open" : prior && "recipe", pick)}
        ${this.#fields("prior")}
      </div>
      ${prior ? outcomeStatesView(this.#source, prior, this.options.outcome_states, (outcome_states) => this.#set({ outcome_states })) : this.#predictorsView()}`;
  }

  #constraintsView() {
    const nodes: Options = [["", "Choose…"], ...this.#nodes()];
    const title = (name: string) =>
      nodes.find((one) => Array.isArray(one) && one[0] === name)?.[1] ?? name;
    const list = (kind: "required" | "forbidden", verb: string) => {
      const edges = this.options[kind] ?? [];
      return html`${choose(`${verb} an edge to`, this.#edgeFrom ? nodes : [["", "Choose its start first"]], "", (to) => to && this.#set({ [kind]: [...edges, [this.#edgeFrom, to]] }))}
      ${edges.map((edge) => html`<button @click=${once(() => this.#set({ [kind]: edges.filter((other) => other !== edge) }))}>${edge.map(title).join(" → ")}, ${kind} ×</button>`)}`;
    };
    const start = (from: string) => {
      this.#edgeFrom = from;
      this.#editor.page.requestUpdate();
    };
    return html`<details>
      <summary>Required and forbidden edges</summary>
      <div class="fields">
        ${choose("From", nodes, this.#edgeFrom, start)}${list("required", "Require")}${list("forbidden", "Forbid")}
      </div>
    </details>`;
  }

  knowledgeView() {
    this.#survey();
    return html`${this.#priorView()}${this.#constraintsView()}`;
  }

  settingsView() {
    const source = this.#source;
    const saveRecipe = () => {
      source.recipe = { ...source.recipe, network: this.options };
      return source.saveRecipe();
    };
    return html`<details>
      <summary>Settings</summary>
      <div class="fields">
        ${this.#fields()} ${seedField(source)}
        <button @click=${saveRecipe}>Save the recipe</button>
      </div>
    </details>`;
  }
}
