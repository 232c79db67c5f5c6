// A long XML file of a workbook, in the pieces that core/cohort/files/xlsx_cells.hpp reads.
import { joined } from "../bytes.ts";
import type { Archive } from "./archive.ts";

export interface XmlPiece {
  bytes: Uint8Array;
  place: { is_first: boolean; is_last: boolean };
  /** The fraction of the file that has been read. */
  share: number;
}

/** The least bytes in a piece. Few, so its cells are freed before the collector has to move them. */
const pieceSize = 1 << 17;
const tagStart = "<".charCodeAt(0);
const nameEnds = new TextEncoder().encode(" \t\r\n/>");

/** Where the last start tag is that begins with these bytes; -1 if there is none. */
const lastTag = (bytes: Uint8Array, tag: Uint8Array) =>
  bytes.findLastIndex(
    (byte, at) =>
      byte === tagStart &&
      tag.every((wanted, place) => bytes[at + place] === wanted) &&
      nameEnds.includes(bytes[at + tag.length] ?? 0),
  );

/** How an element starts that has the prefix of the file's outermost one, as in `<x:row`. */
function startOf(name: string, opening: Uint8Array) {
  const text = new TextDecoder().decode(opening.subarray(0, 4096));
  const prefix = /<([^\s?!<>:]+:)?(?:worksheet|sst)[\s/>]/.exec(text)?.[1] ?? "";
  return new TextEncoder().encode(`<${prefix}${name}`);
}

/** Cuts the file before elements of this name. `take` returns true to stop the reading. */
export async function readPieces(
  archive: Archive,
  path: string,
  name: string,
  take: (piece: XmlPiece) => boolean,
): Promise<void> {
  let [waiting, size, is_first] = [[] as Uint8Array[], 0, true];
  let tag: Uint8Array | undefined;
  const stopped = await archive.stream(path, (bytes, share) => {
    size += bytes.length;
    const cut =
      size < pieceSize ? -1 : lastTag(bytes, (tag ??= startOf(name, joined([...waiting, bytes]))));
    if (cut < 0) {
      waiting.push(bytes);
      return false;
    }
    const piece = { bytes: joined([...waiting, bytes.subarray(0, cut)]), share };
    const place = { is_first, is_last: false };
    [waiting, size, is_first] = [[bytes.subarray(cut)], 0, false];
    return take({ ...piece, place });
  });
  if (!stopped) take({ bytes: joined(waiting), place: { is_first, is_last: true }, share: 1 });
}
