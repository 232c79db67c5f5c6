// The XML files inside an xlsx or ods workbook, each read as a stream.
import { BlobReader, type FileEntry, ZipReader } from "@zip.js/zip.js/lib/zip-core-custom.js";
import { decode, Parser } from "saxen";
import { joined } from "../bytes.ts";
import { pauses } from "./pauses.ts";
import { largestFile, tooLarge } from "./size.ts";

export type Attributes = Partial<Record<string, string>>;

/** Elements are named without their prefixes. Text is decoded, and attributes are not. */
export interface XmlListener {
  open?: (name: string, attributes: () => Attributes) => void;
  close?: (name: string) => void;
  text?: (text: string) => void;
  /**
   * Called with the fraction read before each piece of the file. Returning true stops the reading.
   */
  stopAt?: (share: number) => boolean;
}

/** saxen would cut a character such as &#x20BB7; down to 16 bits. */
export const decoded = (text = "") =>
  text.includes("&")
    ? decode(
        text.replace(/&#(x[\da-f]{5}|6[6-9]\d{3}|[7-9]\d{4}|\d{6});/gi, (_all, code: string) =>
          String.fromCodePoint(Number(`0${code}`)),
        ),
      )
    : text;

/**
 * Bytes parsed at once. Small, so the text is freed before the garbage collector has to move it.
 */
const parsedAtOnce = 1 << 14;
const tagEnd = ">".charCodeAt(0);
const unprefixed = (name: string) => (name.length < 3 ? name : name.slice(name.indexOf(":") + 1));

export class Archive {
  readonly #entries: Map<string, FileEntry>;

  private constructor(entries: FileEntry[]) {
    const key = ({ filename }: FileEntry) => filename.replaceAll("\\", "/").toLowerCase();
    this.#entries = new Map(entries.map((entry) => [key(entry), entry]));
  }

  static async open(file: Blob): Promise<Archive> {
    // Some writers' entries disagree with their directory, which is all that is trusted here.
    const entries = await new ZipReader(new BlobReader(file), {
      useWebWorkers: false,
      strictness: "tolerant",
    }).getEntries();
    return new Archive(entries.filter((entry) => !entry.directory));
  }

  has(path: string): boolean {
    return this.#entries.has(path.toLowerCase());
  }

  /**
   * Hands over a file's bytes with the fraction read, until `take` returns true to stop. It says
   * whether it was stopped.
   */
  async stream(
    path: string,
    take: (bytes: Uint8Array, share: number) => boolean,
  ): Promise<boolean> {
    const entry = this.#entries.get(path.toLowerCase());
    if (!entry) throw new Error(`it lacks ${path}`);
    // The reading fails as soon as an entry outgrows the size that it declares.
    if (entry.uncompressedSize > largestFile)
      throw tooLarge("Unpacked, the workbook", " Save the sheet as CSV, which is much smaller.");

    // Record a deliberate stop here: in a browser, the zip reader rethrows a different error.
    const stop = new AbortController();
    let read = 0;
    const pause = pauses();
    const write = async (bytes: Uint8Array) => {
      if (take(bytes, (read += bytes.length) / entry.uncompressedSize)) stop.abort();
      stop.signal.throwIfAborted();
      await pause();
    };
    try {
      await entry.getData(new WritableStream({ write }), { checkCrc32: true });
    } catch (error) {
      if (!stop.signal.aborted) throw error;
    }
    return stop.signal.aborted;
  }

  async read(path: string, { open, close, text, stopAt }: XmlListener): Promise<void> {
    const parser = new Parser();
    if (open) parser.on("openTag", (name, attributes) => open(unprefixed(name), attributes));
    if (close) parser.on("closeTag", (name) => close(unprefixed(name)));
    if (text) parser.on("text", (given) => text(decoded(given))).on("cdata", text);
    const decoder = new TextDecoder();
    let rest = new Uint8Array();
    const stopped = await this.stream(path, (bytes, share) => {
      if (stopAt?.(share)) return true;
      // The parser is quickest on a text that it has no need to join to what came before.
      rest = joined([rest, bytes]);
      for (let end; (end = rest.indexOf(tagEnd, parsedAtOnce) + 1) > 0; rest = rest.subarray(end))
        parser.write(decoder.decode(rest.subarray(0, end)));
      return false;
    });
    if (!stopped) parser.write(decoder.decode(rest)).end();
  }

  /** The attributes of a small file's elements, by their name. */
  async elements(path: string): Promise<(name: string) => Attributes[]> {
    const all: [string, Attributes][] = [];
    await this.read(path, { open: (name, attributes) => all.push([name, attributes()]) });
    return (wanted) => all.flatMap(([name, attributes]) => (name === wanted ? [attributes] : []));
  }
}
