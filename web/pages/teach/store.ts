// The teacher's sets in this browser, so that leaving or reloading loses nothing.
import { type DBSchema, type IDBPDatabase, openDB } from "idb";

export interface KeptSet {
  key: string;
  /** The text of its file, which carries the format. */
  file: string;
  title: string;
  /** Where she hosts it. */
  address?: string;
  /** When it was written, in milliseconds. It rises with each change, and so tells tabs apart. */
  changed: number;
}

interface Stores extends DBSchema {
  sets: { key: string; value: KeptSet };
}

let database: Promise<IDBPDatabase<Stores>> | undefined;
const connect = async () =>
  (database ??= openDB<Stores>("gynrisk.case-sets", 1, {
    upgrade: (made) => made.createObjectStore("sets", { keyPath: "key" }),
  }));

/** `crypto.randomUUID` needs HTTPS, which an intranet may lack. */
export const newId = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join("");

/** The latest first. */
export const keptSets = async () =>
  (await (await connect()).getAll("sets")).sort((a, b) => b.changed - a.changed);

export const keptSet = async (key: string) => (await connect()).get("sets", key);

export const forgetSet = async (key: string) => (await connect()).delete("sets", key);

/**
 * Stores a set whose `changed` is as it was when this tab last read or wrote it. If another tab has
 * written since, this one's goes under a new key, so that neither is lost.
 */
export async function keepSet(set: KeptSet): Promise<KeptSet> {
  const transaction = (await connect()).transaction("sets", "readwrite");
  const write = async () => {
    const stored = await transaction.store.get(set.key);
    const key = stored && stored.changed !== set.changed ? newId() : set.key;
    const kept = { ...set, key, changed: Math.max(Date.now(), set.changed + 1) };
    await transaction.store.put(kept);
    return kept;
  };
  const [kept] = await Promise.all([write(), transaction.done]);
  return kept;
}
