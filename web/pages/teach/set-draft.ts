import {
  type CaseSet,
  limits,
  readCaseSet,
  type TeachingCase,
  titleOf,
  writeCaseSet,
} from "../../components/teaching/sets/case-set.ts";
import { keepSet, type KeptSet, newId } from "./store.ts";

/** What a draft needs of its page. */
interface Listener {
  requestUpdate(): void;
  say(text: string, failed?: boolean): void;
}

/** The set that is being written. Every change is kept in this browser at once. */
export class SetDraft {
  readonly set: CaseSet;
  key: string;
  address: string | undefined;
  selected: TeachingCase | undefined;
  /** What has been removed, the latest last. */
  readonly removals: { text: string; restore: () => void }[] = [];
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

  savedAsFile(): void {
    this.#safe = this.#edits;
    this.#page.requestUpdate();
  }

  /** Throws if the set could not be opened again with this in it. A megabyte is left for words. */
  requireRoom(added: unknown): void {
    if (
      new Blob([writeCaseSet(this.set, 2), JSON.stringify(added)]).size >
      (limits.megabytes - 1) << 20
    )
      throw new Error(`A set holds at most ${limits.megabytes} MB. Begin another for this.`);
  }

  /** Adds a case after the selected one. */
  add(made: Omit<TeachingCase, "id">): void {
    const { cases } = this.set;
    if (cases.length >= limits.cases) throw new Error(`A set holds at most ${limits.cases} cases.`);
    this.requireRoom(made);
    const after = this.selected ? cases.indexOf(this.selected) : cases.length - 1;
    this.selected = { track: cases[after]?.track, ...made, id: newId() };
    cases.splice(after + 1, 0, this.selected);
    this.changed();
  }

  move<Item>(list: Item[], item: Item, by: number): void {
    const from = list.indexOf(item);
    if (from + by < 0 || from + by >= list.length) return;
    list.splice(from + by, 0, ...list.splice(from, 1));
    this.changed();
  }

  /** Takes a case, a picture or a mass away, until `undo`. `restore` puts it back. */
  removed(what: string, restore: () => void): void {
    const { selected } = this;
    this.removals.push({
      text: `${what} is removed.`,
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
    this.removed(`“${name}”`, () => cases.splice(at, 0, one));
    this.selected = cases[at] ?? cases.at(-1);
  }

  undo(): void {
    this.removals.pop()?.restore();
    this.changed();
  }
}
