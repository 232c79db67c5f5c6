import { messageOf } from "../../../wasm/src/error.ts";
import {
  type CaseSet,
  limits,
  type Picture,
  readCaseSet,
  type TeachingCase,
  titleOf,
  writeCaseSet,
} from "../../components/teaching/sets/case-set.ts";
import { keepSet, type KeptSet, keptSet, newId } from "./store.ts";

/** What a draft needs of its page. */
interface Listener {
  requestUpdate(): void;
  say(text?: string, failed?: boolean): void;
}

/** The set that is being written. Every change is kept in this browser at once. */
export class SetDraft {
  readonly set: CaseSet;
  key: string;
  address: string | undefined;
  selected: TeachingCase | undefined;
  /** What has been removed, the latest last. */
  readonly removals: { what: string; restore: () => void }[] = [];
  /** Whether the browser refuses to keep it. */
  refused = false;
  readonly #page: Listener;
  #stamp: number;
  #edits = 0;
  /** How many of the edits are kept, here or in a file. */
  #safe = 0;
  #keeping = Promise.resolve();

  constructor(page: Listener, source: CaseSet | KeptSet) {
    const kept = "key" in source ? source : undefined;
    this.set = "key" in source ? readCaseSet(source.file) : source;
    this.key = kept?.key ?? newId();
    this.address = kept?.address;
    this.#stamp = kept?.changed ?? 0;
    this.#page = page;
    [this.selected] = this.set.cases;
  }

  get title(): string {
    return titleOf(this.set, "Untitled cases");
  }

  /** Whether leaving now would lose something. */
  get isUnsaved(): boolean {
    return this.#safe < this.#edits;
  }

  /** Resolves once the browser has kept or refused every change so far. */
  get settled(): Promise<void> {
    return this.#keeping;
  }

  readonly changed = () => {
    const edit = ++this.#edits;
    // Keys that arrive during one write share the next.
    this.#keeping = this.#keeping.then(() => (edit === this.#edits ? this.#keep() : undefined));
    this.#page.requestUpdate();
  };

  async #keep(): Promise<void> {
    const { key, title, address } = this;
    const edits = this.#edits;
    try {
      const file = writeCaseSet(this.set);
      const kept = await keepSet({ key, title, address, file, changed: this.#stamp });
      if (kept.key !== key)
        this.#page.say("Another tab has changed this set, so this tab’s is now a separate copy.");
      this.key = kept.key;
      this.#stamp = kept.changed;
      this.#safe = edits;
      this.refused = false;
    } catch {
      this.refused = true;
    }
    this.#page.requestUpdate();
  }

  /** The set as it is kept, if another tab has changed it and this one has nothing to lose. */
  async newerVersion(): Promise<KeptSet | undefined> {
    await this.#keeping;
    const edits = this.#edits;
    const kept = await keptSet(this.key).catch(() => undefined);
    const isAtRest = edits === this.#edits && !this.isUnsaved && !this.refused;
    return isAtRest && kept?.changed !== this.#stamp ? kept : undefined;
  }

  savedAsFile(): void {
    this.#safe = this.#edits;
    this.#page.requestUpdate();
  }

  /** Throws if the set could not be opened again with this in it. A megabyte is left for words. */
  #requireRoom(added: unknown): void {
    if (
      new Blob([writeCaseSet(this.set, 2), JSON.stringify(added)]).size >
      (limits.megabytes - 1) << 20
    )
      throw new Error(`A set holds at most ${limits.megabytes} MB. Begin another for this.`);
  }

  #insert(one: TeachingCase, at: number): void {
    const { cases } = this.set;
    if (cases.length >= limits.cases) throw new Error(`A set holds at most ${limits.cases} cases.`);
    this.#requireRoom(one);
    cases.splice(at, 0, one);
    this.selected = one;
    this.changed();
  }

  /** Adds a case after the selected one. */
  add(made: Omit<TeachingCase, "id">): void {
    const { cases } = this.set;
    const after = this.selected ? cases.indexOf(this.selected) : cases.length - 1;
    this.#insert({ track: cases[after]?.track, ...made, id: newId() }, after + 1);
  }

  addPicture(one: TeachingCase, picture: Picture, at: number = limits.pictures): void {
    const pictures = (one.pictures ??= []);
    if (pictures.length >= limits.pictures)
      throw new Error(`A case holds at most ${limits.pictures} pictures.`);
    this.#requireRoom(picture);
    pictures.splice(at, 0, picture);
    this.changed();
  }

  selectById(id: string | undefined): void {
    this.selected = this.set.cases.find((one) => one.id === id) ?? this.selected;
  }

  move<Item>(list: Item[], item: Item, by: number): void {
    const from = list.indexOf(item);
    if (from + by < 0 || from + by >= list.length) return;
    list.splice(from + by, 0, ...list.splice(from, 1));
    this.changed();
  }

  /** Takes a case, a picture or a mass away, until `undo`. `restore` puts it back, or throws. */
  removed(what: string, restore: () => void): void {
    const { selected } = this;
    // An earlier message would cover Undo.
    this.#page.say();
    this.removals.push({
      what,
      restore: () => {
        restore();
        this.selected = selected;
      },
    });
    this.changed();
  }

  removeCase(one: TeachingCase, name: string): void {
    const { cases } = this.set;
    const at = cases.indexOf(one);
    cases.splice(at, 1);
    this.removed(`“${name}”`, () => this.#insert(one, at));
    this.selected = cases[at] ?? cases.at(-1);
  }

  undo(): void {
    const last = this.removals.pop();
    if (!last) return;
    try {
      last.restore();
    } catch (error) {
      this.#page.say(`${last.what} could not be put back. ${messageOf(error)}`, true);
    }
    this.changed();
  }
}
