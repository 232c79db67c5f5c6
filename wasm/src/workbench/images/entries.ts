import { blobAt } from "#disk";
import {
  BlobReader,
  type FileEntry,
  Uint8ArrayWriter,
  ZipReader,
} from "@zip.js/zip.js/lib/zip-core-custom.js";
import { GynriskError, messageOf } from "../../error.ts";
import type { FilePlace, NamedFile } from "../radiomics/types.ts";
import { isClutter, isZip } from "./files.ts";

type Bytes = Uint8Array<ArrayBuffer>;

/** A file, loose or in an archive, that is read only when it is needed. */
export interface Entry extends FilePlace {
  blob: () => Promise<Blob>;
  read: () => Promise<Bytes>;
  stream: () => Promise<ReadableStream<Bytes>>;
}

const largestFile = 2 ** 30 + 2 ** 20;
const mostFiles = 20_000;

export const placeOf = ({ file, name, within }: Entry): FilePlace => ({ file, name, within });

async function readWhole(name: string, size: number, read: () => Promise<Bytes>) {
  if (size > largestFile)
    throw new GynriskError("image_too_large", `“${name}” is larger than the limit of 1 GB.`);
  return read().catch((error: unknown) => {
    throw new GynriskError("unreadable_file", `“${name}” cannot be read: ${messageOf(error)}`);
  });
}

function looseEntry({ name, content }: NamedFile, file: number): Entry {
  const blob = async () => (typeof content === "string" ? blobAt(content) : content);
  return {
    file,
    name,
    blob,
    stream: async () => (await blob()).stream(),
    async read() {
      const whole = await blob();
      return readWhole(name, whole.size, async () => new Uint8Array(await whole.arrayBuffer()));
    },
  };
}

function zippedEntry(zip: Entry, one: FileEntry): Entry {
  const name = `${zip.name}/${one.filename}`;
  const read = () =>
    readWhole(name, one.uncompressedSize, () => one.getData(new Uint8ArrayWriter()));
  return {
    file: zip.file,
    name,
    within: zip.within ? `${zip.within}/${one.filename}` : one.filename,
    read,
    blob: async () => new Blob([await read()]),
    stream() {
      let fail: (error: unknown) => void;
      const { readable, writable } = new TransformStream<Bytes, Bytes>({
        start: (controller) => (fail = (error) => controller.error(error)),
      });
      one.getData(writable).catch((error: unknown) => fail(error));
      return Promise.resolve(readable);
    },
  };
}

/** The files in a zip. */
export async function unzipped(entry: Entry): Promise<Entry[]> {
  const zip = new ZipReader(new BlobReader(await entry.blob()), {
    useWebWorkers: false,
    checkCrc32: true,
    strictness: "tolerant",
  });
  const listed = await zip.getEntries().catch((error: unknown) => {
    throw new GynriskError(
      "unreadable_file",
      `“${entry.name}” is not a whole zip file: ${messageOf(error)}.`,
    );
  });
  return listed.flatMap((one) =>
    one.directory || isClutter(one.filename) ? [] : zippedEntry(entry, one),
  );
}

/** One entry for each file, with zips left closed. */
export async function givenEntries(files: NamedFile[]): Promise<Entry[]> {
  const zips = new Map<unknown, Promise<Map<string | undefined, Entry>>>();
  const listing = (key: unknown, zip: Entry) => {
    if (!zips.has(key))
      zips.set(
        key,
        unzipped(zip).then((all) => new Map(all.map((one) => [one.within, one]))),
      );
    return zips.get(key);
  };
  const entries: Entry[] = [];
  for (const [file, given] of files.entries()) {
    const { name, content, within } = given;
    let entry: Entry | undefined = looseEntry(given, file);
    if (within) {
      const outer = await listing(content, entry);
      const inner = outer?.get(/^.*?\.zip(?=\/)/i.exec(within)?.[0] ?? "");
      entry = outer?.get(within) ?? (inner && (await listing(inner, inner))?.get(within));
    }
    if (!entry) throw new GynriskError("unreadable_file", `“${name}” is no longer in its zip.`);
    entries.push({ ...entry, file, name });
  }
  return entries;
}

/**
 * With the files of each zip in its place, and of each zip in a zip. They are in the order of their
 * names, so that a series has the same number each time.
 */
export async function expanded(given: Entry[], depth = 2): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (const entry of given) {
    const opens = depth > 0 && isZip(entry.name);
    for (const one of opens ? await expanded(await unzipped(entry), depth - 1) : [entry])
      entries.push(one);
    if (entries.length > mostFiles)
      throw new GynriskError("too_many_files", "There are more files than the limit of 20,000.");
  }
  return entries.sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name));
}

export const entriesOf = async (files: NamedFile[]) => expanded(await givenEntries(files));
