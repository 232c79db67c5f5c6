// The register's bytes in IndexedDB: a header, and parcels that are each encrypted whole.
import { type DBSchema, type IDBPDatabase, type IDBPTransaction, deleteDB, openDB } from "idb";
import { registerFormat } from "./revisions.ts";
import { noteRegisterOn } from "./switch.ts";

/** All that is stored in the clear. */
export interface Header {
  format: number;
  /** The public key, with which a case is added while the register is locked. */
  recipient: string;
  /** The private key, encrypted under the passphrase. */
  lockedIdentity: Uint8Array;
  /** Of this device's study numbers, with the last that it gave. */
  prefix: string;
  lastNumber: number;
  /** How many changes there have been, and how many of them the last backup holds. */
  changes: number;
  backup?: { at: string; changes: number };
}

interface Stores extends DBSchema {
  header: { key: "header"; value: Header };
  parcels: { key: string; value: Uint8Array };
}
type Transaction = IDBPTransaction<Stores, ["header", "parcels"], "readwrite">;

const name = "gynrisk.register";

/** Tells the other tabs that something has changed, and nothing more. */
export const channel = new BroadcastChannel(name);

/** Nothing if the register is off. Opening a database makes one, unless that is aborted. */
async function connect(create = false): Promise<IDBPDatabase<Stores> | undefined> {
  try {
    return await openDB<Stores>(name, 1, {
      upgrade(database, _from, _to, transaction) {
        database.createObjectStore("header");
        database.createObjectStore("parcels");
        transaction.done.catch(() => undefined);
        if (!create) transaction.abort();
      },
    });
  } catch (error) {
    if (!create && (error as DOMException).name === "AbortError") return undefined;
    throw error;
  }
}

/** Resolves once all of it is on the disk. If any of it fails, none of it is done. */
async function transact<T>(
  work: (transaction: Transaction) => Promise<T>,
  create = false,
): Promise<T> {
  const database = await connect(create);
  if (!database) throw new Error("The register has been erased.");
  const transaction = database.transaction(["header", "parcels"], "readwrite", {
    durability: "strict",
  });
  try {
    const [result] = await Promise.all([work(transaction), transaction.done]);
    return result;
  } catch (cause) {
    if (!transaction.error) await abandon(transaction);
    if ((transaction.error ?? (cause as DOMException)).name !== "QuotaExceededError") throw cause;
    throw new Error(
      "This device has no room left. Free some, and try again; the register is as it was.",
      { cause },
    );
  } finally {
    database.close();
  }
}

async function abandon(transaction: Transaction): Promise<void> {
  try {
    transaction.abort();
    await transaction.done;
  } catch {
    // It has ended, one way or the other.
  }
}

export async function readHeader(): Promise<Header | undefined> {
  const database = await connect();
  const header = await database?.get("header", "header").finally(() => database.close());
  if (header && header.format > registerFormat)
    throw new Error("A newer gynrisk has written this register. Accept the update to open it.");
  return header;
}

export async function createDatabase(header: Header): Promise<void> {
  await transact(async (transaction) => {
    const store = transaction.objectStore("header");
    if (await store.get("header")) throw new Error("The register was switched on in another tab.");
    await store.add(header, "header");
  }, true);
  noteRegisterOn(true);
  channel.postMessage(null);
}

interface Writing {
  edit?: (header: Header) => void;
  add?: Uint8Array;
  /** The keys of parcels to delete. */
  remove?: string[];
}

/** Changes the register whose key is `recipient`. Returns its header, and the added parcel's key. */
export async function write(recipient: string, { edit, add, remove = [] }: Writing) {
  const key = crypto.randomUUID();
  const header = await transact(async (transaction) => {
    const parcels = transaction.objectStore("parcels");
    const stored = await transaction.objectStore("header").get("header");
    if (stored?.recipient !== recipient)
      throw new Error("The register has been erased and begun again. Reload this page.");
    edit?.(stored);
    await transaction.objectStore("header").put(stored, "header");
    if (add) await parcels.add(add, key);
    await Promise.all(remove.map((old) => parcels.delete(old)));
    return stored;
  });
  channel.postMessage(null);
  return { header, key };
}

/** Every parcel's key, and the bytes of those that are not `known`. */
export const readParcels = (known: ReadonlySet<string>) =>
  transact(async (transaction) => {
    const parcels = transaction.objectStore("parcels");
    const keys = await parcels.getAllKeys();
    const read = async (key: string) => ({ key, bytes: await parcels.get(key) });
    return { keys, fresh: await Promise.all(keys.filter((key) => !known.has(key)).map(read)) };
  });

export async function eraseDatabase(): Promise<void> {
  await deleteDB(name);
  noteRegisterOn(false);
  channel.postMessage(null);
}
