import { unpacking } from "../unpacking.ts";
import type { Entry } from "./entries.ts";
import { decode, type Decoded, type Pipeline, triple } from "./itk.ts";
import { checksOf, readerOf, type Volume } from "./volumes.ts";

const longestHeader = 2 ** 22;
/** Axes are cut to this length to probe a header. A colour axis fits, so it is still recognised. */
const tinyLength = 4;
const mostAxes = 5;

/** The fields that say how the values are laid out. */
const layout = /^(?:sizes|endian|encoding|(?:line|byte) ?skip): .*\n/gim;

function fileOf(lines: string, room: number): Uint8Array {
  const header = new TextEncoder().encode(`${lines}encoding: raw\n\n`);
  const file = new Uint8Array(header.length + room);
  file.set(header);
  return file;
}

export async function openNrrd(entry: Entry, nrrd: Pipeline): Promise<Volume> {
  const { damaged, grey } = checksOf(entry.name, "NRRD");
  const blob = await entry.open();
  // Decode as Latin-1, so that character offsets equal byte offsets.
  const start = new TextDecoder("latin1").decode(await blob.slice(0, longestHeader).arrayBuffer());
  const end = /\n\r?\n/.exec(start) ?? damaged();
  const lines = start.slice(0, end.index + 1).replaceAll("\r", "");
  const field = (name: string) => new RegExp(`^${name}: (.*)$`, "im").exec(lines)?.[1]?.trim();
  const lengths = (field("sizes") ?? "").split(/\s+/).map(Number);
  if (lengths.length > mostAxes || !lengths.every(Number.isInteger)) damaged();

  const tiny = lengths.map((length) => Math.min(length, tinyLength));
  const head = fileOf(
    `${lines.replace(layout, "")}sizes: ${tiny.join(" ")}\nendian: little\n`,
    Float64Array.BYTES_PER_ELEMENT * tinyLength ** mostAxes,
  );
  const { geometry: grid, bytesPerValue } = grey(decode(nrrd, "head.nrrd", head));
  // An axis of length 1 may be one of the three, or a list of one.
  const long = lengths.filter((length) => length > 1);
  const size = triple((axis) => (grid.size[axis] === 1 ? 1 : (long.shift() ?? 1)));
  const geometry = { ...grid, size };

  // Values that are written as text, or lie at an offset, have no known place: ITK finds them.
  const skips = Number(field("line ?skip") ?? 0) !== 0 || Number(field("byte ?skip") ?? 0) !== 0;
  const encoding = field("encoding")?.toLowerCase() ?? "";
  if (skips || !["raw", "gz", "gzip"].includes(encoding)) {
    let all: Decoded | undefined;
    const whole = async () => (all ??= grey(decode(nrrd, "all.nrrd", await entry.read())));
    return { geometry, slice: async (number) => (await whole()).slice(number) };
  }

  const values = blob.slice(end.index + end[0].length);
  const reader = readerOf(encoding === "raw" ? values.stream() : await unpacking(values), damaged);
  const [columns, rows, slices] = size;
  const kind = lines.match(/^(?:type|endian): .*\n/gim)?.join("") ?? "";
  const room = columns * rows * bytesPerValue;
  let file: Uint8Array | undefined;
  return {
    geometry,
    async slice(number) {
      file ??= fileOf(`NRRD0004\n${kind}dimension: 2\nsizes: ${columns} ${rows}\n`, room);
      await reader.fill(file.subarray(-room));
      if (number === slices - 1) await reader.finish();
      return grey(decode(nrrd, "slice.nrrd", file)).slice(0);
    },
  };
}
