import { editNetwork, lookUpTable, type NetworkEdit, type NetworkModel } from "gynrisk/workbench";
import { messageOf } from "../../../wasm/src/error.ts";
import type { WorkbenchPage } from "../../components/workbench/page.ts";
import { type Answers, answersOf } from "./answers.ts";
import { type Drawing, drawingOf } from "./drawing.ts";
import {
  following,
  hasSameCells,
  idOf,
  type MatrixKey,
  nameIn,
  newId,
  nodeWith,
  numbersOf,
  restated,
  textOf,
  type Typed,
  type Version,
  withTyped,
} from "./version.ts";

/** By node, the state that was tapped or the measurement that was typed. */
type Observations = Map<string, { value: string; typed: boolean }>;

/**
 * The open network, its history and the evidence. Each thing that the user does is one step and one
 * version. Steps run in turn, one that fails changes nothing, and the rest change all that is shown
 * at once.
 */
export class EditorState {
  readonly page: WorkbenchPage;
  evidence: Observations = new Map();
  answers: Answers = {};
  /** Whether to work out what the answer rests on, for each case. */
  showsSensitivity = false;
  drawing?: Drawing;
  /** Why the latest step failed. */
  problem?: string;
  /** Changes whenever half-typed text should give way to the version's own. */
  epoch = 0;
  /** Changes when something else is drawn: another network, or another part of it. */
  scenes = 0;
  /** Changes when the chosen node should be brought into view. */
  reveals = 0;
  /** The id of the chosen node. Once that is removed, none is chosen. */
  selectedId?: number;
  #versions: Version[] = [];
  #at = -1;
  #refused?: NetworkEdit["kind"];
  #queue = Promise.resolve();

  constructor(page: WorkbenchPage) {
    this.page = page;
  }

  get version(): Version | undefined {
    return this.#versions[this.#at];
  }

  /** Work on a network that another has replaced counts too, since undoing would bring it back. */
  get unsaved(): boolean {
    return this.#versions
      .slice(0, this.#at + 1)
      .some(({ saved }, at) => !saved && (at === this.#at || this.#versions[at + 1]?.opened));
  }

  /** The network that the version on the screen was made from, as it was opened. */
  get origin(): NetworkModel | undefined {
    return this.#versions.slice(0, this.#at + 1).findLast(({ opened }) => opened)?.network;
  }

  get selected() {
    return this.version && nodeWith(this.version, this.selectedId);
  }

  /** Selects a node without scrolling to it; `reveal` does both. */
  select(name: string): void {
    this.selectedId = this.version && idOf(this.version, name);
    this.page.requestUpdate();
  }

  reveal(name: string) {
    this.select(name);
    return this.#inTurn(async () => {
      if (!this.#isDrawn(name)) await this.#redraw(name);
      this.reveals++;
    });
  }

  /** Draws the part of a large network that lies around this node. */
  centreOn(name: string) {
    return this.#inTurn(() => this.#redraw(name));
  }

  /** Opens a network as a new version, so that Undo brings back the previous one. */
  open(network: NetworkModel, more: Pick<Version, "saved" | "confidence">) {
    const ids = network.nodes.map(newId);
    return this.#inTurn(() => this.#add({ network, ids, typed: new Map(), ...more, opened: true }));
  }

  /** `edit` names nodes as the screen does now, though earlier steps may be about to rename them. */
  edit(given: NetworkEdit) {
    return this.#onVersion(async (version, seen) => {
      const edit = restated(given, seen, version);
      if (!edit) return;
      // A field must not go on showing text that was refused once the refusal has gone.
      if (this.#refused && this.#refused !== edit.kind) this.epoch++;
      this.#refused = edit.kind;
      const next = await this.#edited(version, edit);
      this.#refused = undefined;
      if (edit.kind === "add_node") return this.#add(next, next.ids.at(-1));
      return this.#add(next, edit.kind === "target" ? idOf(next, edit.node) : undefined);
    });
  }

  /** A matrix is wrong until its last cell is typed, so the version keeps what the network refuses. */
  type(key: MatrixKey, change: (before?: Typed) => Typed) {
    return this.#onVersion(async (version, seen) => {
      if (!hasSameCells(seen, version, key))
        throw new Error("The table changed as you typed. Type that cell again.");
      const typed = change(version.typed.get(key));
      const next = await this.#withMatrix(version, key, typed).then(
        (taken) => withTyped(taken, key, typed.cells && { cells: typed.cells }),
        (error: unknown) => withTyped(version, key, { ...typed, problem: messageOf(error) }),
      );
      await this.#add(next);
    });
  }

  /** Rescales the rows of an unfinished table that do not sum to 1. */
  normalise(key: MatrixKey) {
    return this.#onVersion(async (version) => {
      const typed = version.typed.get(key);
      if (typed) await this.#add(withTyped(await this.#withMatrix(version, key, typed, true), key));
    });
  }

  discard(key: MatrixKey) {
    return this.#onVersion(async (version) => {
      if (version.typed.has(key)) await this.#add(withTyped(version, key));
    });
  }

  /** Closes the problem, and puts back the text that it was about. */
  dismiss(): void {
    this.problem = undefined;
    this.epoch++;
    this.page.requestUpdate();
  }

  /** Resolves once every queued step has ended. */
  settled(): Promise<void> {
    return this.#queue;
  }

  canStep(by: number): boolean {
    return this.#at + by >= 0 && this.#at + by < this.#versions.length;
  }

  /** -1 undoes, and 1 redoes. */
  step(by: number) {
    return this.#onVersion(async (version) => {
      const next = this.#versions[this.#at + by];
      if (!next) return;
      // The step is shown where it was made, or a table would change out of sight.
      const changed = next.ids.find((id) => next.typed.get(id) !== version.typed.get(id));
      await this.#show(this.#versions, this.#at + by, changed);
      this.epoch++;
    });
  }

  /** Without a value, the node is unobserved again; without a node, all are. */
  observe(node?: string, value?: string, typed = false) {
    return this.#onVersion(async (version) => {
      const evidence: Observations = new Map(node === undefined ? [] : this.evidence);
      if (node !== undefined && value) evidence.set(node, { value, typed });
      else evidence.delete(node ?? "");
      [this.answers, this.evidence] = [await this.#answer(version, evidence), evidence];
    });
  }

  showSensitivity(shown: boolean) {
    return this.#onVersion(async (version) => {
      this.showsSensitivity = shown;
      this.answers = await this.#answer(version, this.evidence);
    });
  }

  /** Works out the look-up tables, only on request: a large network needs thousands of queries. */
  findLookUp(version: Version) {
    return this.page.runInTurn("Working out the look-up tables", async (control) => {
      version.lookUp = await lookUpTable(await this.page.workbench(), version.network, control);
    });
  }

  async #edited(version: Version, edit: NetworkEdit) {
    return following(
      version,
      edit,
      await editNetwork(await this.page.workbench(), version.network, edit),
    );
  }

  #withMatrix(version: Version, key: MatrixKey, typed: Typed, normalise = false) {
    const text = textOf(numbersOf(version, key), typed);
    const node = nodeWith(version, key)?.name;
    return this.#edited(
      version,
      node === undefined
        ? { kind: "edge_probabilities", text }
        : { kind: "table", node, text, normalise },
    );
  }

  #add(version: Version, select?: number) {
    return this.#show([...this.#versions.slice(0, this.#at + 1), version], this.#at + 1, select);
  }

  /** Moves to a version, and to the node with the id `select`. */
  async #show(versions: Version[], at: number, select?: number) {
    const [before, version] = [this.version, versions[at]];
    if (!version) return;
    const isAnother = !before || versions[Math.max(at, this.#at)]?.opened;
    const chosen = isAnother ? idOf(version, version.network.target) : select;
    const evidence: Observations = new Map();
    for (const [name, given] of isAnother ? [] : this.evidence) {
      const node = before && nodeWith(version, idOf(before, name));
      if (node && (given.typed ? node.cuts : node.states.includes(given.value)))
        evidence.set(node.name, given);
    }
    const centre =
      nodeWith(version, chosen)?.name ??
      (before && nameIn(version, before, this.drawing?.centre)) ??
      version.network.target;
    const drawing = await drawingOf(version.network, centre, isAnother ? undefined : this.drawing);
    this.answers = await this.#answer(version, evidence);
    [this.#versions, this.#at, this.evidence] = [versions, at, evidence];
    if (isAnother) [this.drawing, this.epoch] = [undefined, this.epoch + 1];
    this.#draw(drawing);
    if (chosen !== undefined && chosen !== this.selectedId)
      [this.selectedId, this.reveals] = [chosen, this.reveals + 1];
  }

  #isDrawn(name: string) {
    return this.drawing?.nodes.some(({ node }) => node.name === name);
  }

  async #redraw(centre: string) {
    if (this.version) this.#draw(await drawingOf(this.version.network, centre, this.drawing));
  }

  #draw(drawing: Drawing) {
    if (!this.drawing || this.drawing.centre !== drawing.centre) this.scenes++;
    this.drawing = drawing;
  }

  async #answer(version: Version, evidence: Observations) {
    const values = Object.fromEntries([...evidence].map(([name, { value }]) => [name, value]));
    return answersOf(await this.page.workbench(), version, values, this.showsSensitivity);
  }

  /** `seen` is the version that was on the screen when the user acted. */
  #onVersion(work: (version: Version, seen: Version) => Promise<void>) {
    const seen = this.version;
    return this.#inTurn(async () => {
      const version = this.#versions[this.#at];
      if (seen && version) await work(version, seen);
    });
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    return (this.#queue = this.#queue.then(async () => {
      this.page.toggleAttribute("working", true);
      this.problem = await work().then(() => undefined, messageOf);
      this.page.toggleAttribute("working", false);
      this.page.requestUpdate();
    }));
  }
}
