import {
  editNetwork,
  type Exploration,
  exploreNetwork,
  type LookUp,
  lookUpTable,
  type NetworkEdit,
  type NetworkModel,
} from "gynrisk/workbench";
import { messageOf } from "../../../wasm/src/error.ts";
import type { WorkbenchPage } from "../../components/workbench/page.ts";
import { type Drawing, drawingOf } from "./drawing.ts";

/** One state of the network, with all that is worked out from it alone. */
export interface Version {
  network: NetworkModel;
  lookUp?: LookUp;
  /** The bootstrap's, for a network that has just been learned. */
  confidence?: { from: string; to: string; strength: number }[];
  saved: boolean;
  /** This version was opened, rather than made by editing the version before. */
  opened?: true;
}

/** A matrix as it has been typed so far, and why the network has not taken it. */
export interface Draft {
  cells?: string[][];
  problem: string;
}

/** The open network, its history and the evidence. Steps run in turn, and one that fails changes nothing. */
export class EditorState {
  readonly page: WorkbenchPage;
  /** By node, the state that was tapped or the measurement that was typed. */
  evidence = new Map<string, { value: string; typed: boolean }>();
  /** The probabilities for the current network and evidence. If absent, `unexplored` says why. */
  exploration?: Exploration;
  unexplored?: string;
  drawing?: Drawing;
  /** Unfinished matrices, by key. They are kept when another node is selected. */
  readonly drafts = new Map<string, Draft>();
  /** Why the latest step failed. */
  problem?: string;
  /** Changes whenever half-typed text should give way to the network's own. */
  epoch = 0;
  /** Changes when something else is drawn: another network, or another part of it. */
  scenes = 0;
  /** Changes when the chosen node should be brought into view. */
  reveals = 0;
  #versions: Version[] = [];
  #at = -1;
  #selected?: string;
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
    return (
      this.drafts.size > 0 ||
      this.#versions
        .slice(0, this.#at + 1)
        .some(({ saved }, at) => !saved && (at === this.#at || this.#versions[at + 1]?.opened))
    );
  }

  get selected() {
    const { nodes = [], target } = this.version?.network ?? {};
    return (
      nodes.find(({ name }) => name === this.#selected) ?? nodes.find(({ name }) => name === target)
    );
  }

  /** Selects a node without scrolling to it; `reveal` does both. */
  select(name: string): void {
    this.#selected = name;
    this.page.requestUpdate();
  }

  reveal(name: string) {
    this.select(name);
    return this.#inTurn(async () => {
      if (!this.#isDrawn(name)) await this.#draw(name);
      this.reveals++;
    });
  }

  /** Draws the part of a large network that lies around this node. */
  centreOn(name: string) {
    return this.#inTurn(() => this.#draw(name));
  }

  /** Opens a network as a new version, so that Undo brings back the previous one. */
  open(network: NetworkModel, more: Omit<Version, "network">) {
    return this.#inTurn(async () => {
      this.#add({ network, ...more, opened: true });
      this.#startAfresh();
      await this.#refresh();
    });
  }

  edit(edit: NetworkEdit) {
    return this.#inTurn(async () => {
      // A field must not go on showing text that was refused once the refusal has gone.
      if (this.#refused && this.#refused !== edit.kind) this.epoch++;
      this.#refused = edit.kind;
      await this.#apply(edit);
      this.#refused = undefined;
    });
  }

  /** A matrix is wrong until its last cell is typed, so a refusal leaves it as a draft. */
  editMatrix(key: string, edit: NetworkEdit, cells = this.drafts.get(key)?.cells) {
    return this.#inTurn(() =>
      this.#apply(edit).then(
        () => void this.drafts.delete(key),
        (error: unknown) => void this.drafts.set(key, { cells, problem: messageOf(error) }),
      ),
    );
  }

  discardDraft(key: string): void {
    this.drafts.delete(key);
    this.dismiss();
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
    return this.#inTurn(async () => {
      if (!this.canStep(by)) return;
      const crossed = this.#versions[Math.max(this.#at, this.#at + by)];
      this.#at += by;
      this.epoch++;
      this.drafts.clear();
      if (crossed?.opened) this.#startAfresh();
      await this.#refresh();
    });
  }

  /** Without a value, the node is unobserved again; without a node, all are. */
  observe(node?: string, value?: string, typed = false) {
    return this.#inTurn(async () => {
      if (node === undefined) this.evidence.clear();
      else if (value) this.evidence.set(node, { value, typed });
      else this.evidence.delete(node);
      await this.#explore();
    });
  }

  /** Works out the look-up tables, only on request: a large network needs thousands of queries. */
  findLookUp(version: Version) {
    return this.page.run("Working out the look-up tables", async (control) => {
      version.lookUp = await lookUpTable(await this.page.workbench(), version.network, control);
    });
  }

  async #apply(edit: NetworkEdit) {
    if (!this.version) return;
    const network = await editNetwork(await this.page.workbench(), this.version.network, edit);
    this.#add({ network, saved: false });
    const named = edit.kind === "add_node" || edit.kind === "rename_node";
    if (named) this.#selected = edit.name;
    if (edit.kind === "target") this.#selected = edit.node;
    await this.#refresh();
    if (named || edit.kind === "target") this.reveals++;
  }

  #add(version: Version) {
    this.#versions = [...this.#versions.slice(0, this.#at + 1), version];
    this.#at++;
  }

  #startAfresh() {
    this.evidence.clear();
    this.drafts.clear();
    this.#selected = this.drawing = undefined;
    this.epoch++;
  }

  #isDrawn(name?: string) {
    return this.drawing?.nodes.some(({ node }) => node.name === name);
  }

  async #draw(centre: string) {
    if (!this.version) return;
    const before = this.drawing;
    this.drawing = await drawingOf(this.version.network, centre, before);
    if (!before || before.centre !== this.drawing.centre) this.scenes++;
  }

  async #refresh() {
    const { version, selected } = this;
    if (!version || !selected) return;
    const named = (name?: string) => version.network.nodes.find((node) => node.name === name);
    for (const [name, { value, typed }] of this.evidence) {
      const node = named(name);
      if (!(typed ? node?.cuts : node?.states.includes(value))) this.evidence.delete(name);
    }
    this.exploration = this.unexplored = undefined;
    const centre = this.#isDrawn(selected.name) ? named(this.drawing?.centre) : undefined;
    await this.#draw((centre ?? selected).name);
    await this.#explore();
  }

  async #explore() {
    const { version } = this;
    if (!version) return;
    const evidence = Object.fromEntries(
      [...this.evidence].map(([name, { value }]) => [name, value]),
    );
    try {
      const workbench = await this.page.workbench();
      this.exploration = await exploreNetwork(workbench, version.network, evidence);
      this.unexplored = undefined;
    } catch (error) {
      this.exploration = undefined;
      this.unexplored = messageOf(error);
    }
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
