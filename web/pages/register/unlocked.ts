// The register while its passphrase is known.
import { identityToRecipient } from "age-encryption";
import { openSavedFile } from "../../../wasm/src/saved-file.ts";
import { append, parcelOf, requireHeader } from "./adding.ts";
import { createDatabase, type Header, readParcels, write } from "./database.ts";
import { lockWith, newKeys, unlockWith, unsealWith } from "./encryption.ts";
import {
  entriesOf,
  type Entry,
  examinationOf,
  merged,
  registerFormat,
  revise,
  type Revision,
} from "./revisions.ts";

const backupKind = {
  kind: "gynrisk-register",
  format: registerFormat,
  name: "a backup of a register",
  code: "invalid_backup",
  megabytes: 500,
};
/** More than these are packed into one, since each takes a few milliseconds to decrypt. */
const mostParcels = 40;
/** Without the letters and digits that are taken for one another, or that could spell a word. */
const prefixSigns = "BCDFGHJKLMNPQRTVWXZ34679";

/** Each case's study number, by its id. */
const numbersOf = (entries: Entry[]) =>
  new Map(entries.map((entry) => [entry.id, examinationOf(entry).number]));

export class UnlockedRegister {
  header: Header;
  entries: Entry[] = [];
  #revisions: Revision[] = [];
  /** The keys of the parcels whose revisions are among these, and of those that did not open. */
  #read = new Set<string>();
  readonly #unreadable = new Set<string>();
  readonly #identity: string;
  #passphrase: string;
  #last: Promise<unknown> = Promise.resolve();

  private constructor(header: Header, identity: string, passphrase: string) {
    this.header = header;
    this.#identity = identity;
    this.#passphrase = passphrase;
  }

  static async switchOn(passphrase: string): Promise<UnlockedRegister> {
    const { identity, recipient } = await newKeys();
    const random = crypto.getRandomValues(new Uint32Array(4));
    const header = {
      format: registerFormat,
      recipient,
      lockedIdentity: await lockWith(passphrase, identity),
      prefix: Array.from(random, (number) => prefixSigns[number % prefixSigns.length]).join(""),
      lastNumber: 0,
      changes: 0,
    };
    await createDatabase(header);
    return new UnlockedRegister(header, identity, passphrase);
  }

  static async unlock(passphrase: string): Promise<UnlockedRegister> {
    const header = await requireHeader();
    const identity = await unlockWith(passphrase, header.lockedIdentity);
    if (!identity) throw new Error("That is not the register’s passphrase.");
    // The stored public key is not secret, and so not protected: put the true one back.
    const recipient = await identityToRecipient(identity);
    if (recipient !== header.recipient)
      await write(header.recipient, { edit: (stored) => (stored.recipient = recipient) });
    const register = new UnlockedRegister({ ...header, recipient }, identity, passphrase);
    await register.refresh();
    return register;
  }

  /** How many stored changes did not open. They are left as they are. */
  get unreadable(): number {
    return this.#unreadable.size;
  }

  /** Takes in whatever any tab has written. Calls run one after another. */
  refresh(repack = false): Promise<void> {
    const turn = this.#last.then(() => this.#refresh(repack));
    this.#last = turn.catch(() => undefined);
    return turn;
  }

  async #refresh(repack: boolean): Promise<void> {
    const header = await requireHeader();
    if (header.recipient !== this.header.recipient)
      throw new Error("The register has been erased.");
    const { keys, fresh } = await readParcels(new Set([...this.#read, ...this.#unreadable]));
    const added: Revision[][] = [];
    for (const { key, bytes = new Uint8Array() } of fresh) {
      const parcel = (await unsealWith(this.#identity, bytes).catch(() => undefined)) as
        { format: number; revisions: Revision[] } | undefined;
      if (parcel?.format === registerFormat) added.push(parcel.revisions);
      else this.#unreadable.add(key);
    }
    this.header = header;
    this.#read = new Set(keys.filter((key) => !this.#unreadable.has(key)));
    if (added.length > 0) {
      this.#revisions = merged([this.#revisions, ...added].flat());
      this.entries = entriesOf(this.#revisions);
    }
    // Packing only saves time, so a disk that is too full for it is no failure.
    if (repack) await this.#pack();
    else if (this.#read.size > mostParcels) await this.#pack().catch(() => undefined);
  }

  /** Replaces the parcels that have been read by one, which leaves out what has been replaced. */
  async #pack(): Promise<void> {
    const { recipient } = this.header;
    const { key } = await write(recipient, {
      add: await parcelOf(recipient, this.#revisions),
      remove: [...this.#read],
    });
    this.#read = new Set([key]);
  }

  /** The revisions of a case that stand, of one part or of all. */
  standing(entry: string, part?: "examination" | "follow_up"): Revision[] {
    return this.#revisions.filter(
      (revision) => revision.entry === entry && (!part || revision[part]),
    );
  }

  modelFiles(ids: string[]) {
    return ids.flatMap((id) => this.standing(id)[0]?.model ?? []);
  }

  async change(
    entry: string,
    replaced: Revision[],
    content: Pick<Revision, "examination" | "follow_up">,
  ): Promise<void> {
    await append(this.header.recipient, [revise(entry, replaced, content)]);
    await this.refresh();
  }

  async remove(entry: string): Promise<void> {
    await this.change(entry, this.standing(entry), {});
    await this.refresh(true);
  }

  /** Gives `save` the whole register, encrypted under the passphrase. */
  async backUp(save: (bytes: Uint8Array) => void): Promise<void> {
    await this.refresh();
    const { recipient, changes } = this.header;
    const { kind, format } = backupKind;
    save(
      await lockWith(
        this.#passphrase,
        JSON.stringify({ kind, format, revisions: this.#revisions }),
      ),
    );
    const backup = { at: new Date().toISOString(), changes };
    this.header = (await write(recipient, { edit: (stored) => (stored.backup = backup) })).header;
  }

  /**
   * The study numbers that the backup added, changed and removed, and those that were skipped because
   * they have been removed here. Nothing if it needs another passphrase.
   */
  async merge(backup: File, passphrase = this.#passphrase) {
    const refusal = `${backup.name} is not ${backupKind.name}, or it is damaged.`;
    if (backup.size > backupKind.megabytes << 20) throw new Error(refusal);
    const text = await unlockWith(passphrase, new Uint8Array(await backup.arrayBuffer())).catch(
      (cause: unknown) => {
        throw new Error(refusal, { cause });
      },
    );
    if (text === undefined) return undefined;
    const given = openSavedFile(text, backupKind, ["revisions"]).revisions as Revision[];
    await this.refresh();
    const known = new Set(this.#revisions.map(({ id }) => id));
    const fresh = merged([...this.#revisions, ...given]).filter(({ id }) => !known.has(id));
    const before = numbersOf(this.entries);
    if (fresh.length > 0) await append(this.header.recipient, fresh);
    await this.refresh(fresh.length > 0);
    const after = numbersOf(this.entries);
    const touched = new Set(fresh.map(({ entry }) => entry));
    const among = (numbers: Map<string, string>, holds: (id: string) => boolean) =>
      [...numbers].flatMap(([id, number]) => (holds(id) ? number : [])).sort();
    return {
      added: among(after, (id) => touched.has(id) && !before.has(id)),
      changed: among(after, (id) => touched.has(id) && before.has(id)),
      removed: among(before, (id) => !after.has(id)),
      skipped: among(numbersOf(entriesOf(given)), (id) => !before.has(id) && !after.has(id)),
    };
  }

  async changePassphrase(passphrase: string): Promise<void> {
    const lockedIdentity = await lockWith(passphrase, this.#identity);
    this.header = (
      await write(this.header.recipient, {
        edit: (stored) => (stored.lockedIdentity = lockedIdentity),
      })
    ).header;
    this.#passphrase = passphrase;
  }
}
