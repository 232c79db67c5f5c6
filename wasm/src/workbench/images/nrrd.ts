import { triple } from "../radiomics/region.ts";
import type { Geometry } from "../radiomics/types.ts";
import type { Context } from "../workers/serve.ts";
import { ByteReader } from "./byte-reader.ts";
import type { Entry } from "./entries.ts";
import { bytesPerValue, type PixelFormat, type PixelType } from "./pixels.ts";
import { damaged, noOrientation, refusal, slicesFrom, type Volume } from "./volumes.ts";

const [longestLine, mostLines, mostLayers] = [2 ** 22, 2 ** 16, 256];

const types: [RegExp, PixelType][] = [
  [/^(signed char|int8(_t)?)$/, "int8"],
  [/^(uchar|unsigned char|uint8(_t)?)$/, "uint8"],
  [/^((signed )?short( int)?|int16(_t)?)$/, "int16"],
  [/^(ushort|unsigned short( int)?|uint16(_t)?)$/, "uint16"],
  [/^((signed )?int|int32(_t)?)$/, "int32"],
  [/^(uint|unsigned int|uint32(_t)?)$/, "uint32"],
  [/^((signed )?long ?long( int)?|int64(_t)?)$/, "int64"],
  [/^(ulonglong|unsigned long long( int)?|uint64(_t)?)$/, "uint64"],
  [/^float$/, "float32"],
  [/^double$/, "float64"],
];

/** A header's fields and its `key:=value` pairs, by their names in lower case and without spaces. */
type Fields = Map<string, string>;

async function readFields(reader: ByteReader, refuse: () => never): Promise<Fields> {
  if (!(await reader.line(100)).startsWith("NRRD000")) refuse();
  const fields: Fields = new Map();
  for (let count = 0, line; (line = await reader.line(longestLine)); count++) {
    if (count > mostLines) refuse();
    const [, name, value = ""] = /^([^#].*?):[ =](.*)$/s.exec(line) ?? [];
    if (name) fields.set(name.toLowerCase().replaceAll(" ", ""), value.trim());
  }
  return fields;
}

const wordsOf = (field = "") => field.match(/\([^)]*\)|"[^"]*"|\S+/g) ?? [];
const numbersOf = (vector = "") => vector.slice(1, -1).split(",").map(Number);

/** Which axes lie in space, and which one, if any, counts the layers. */
function axesOf(fields: Fields, refuse: () => never) {
  const [directions, kinds] = ["spacedirections", "kinds"].map((name) => wordsOf(fields.get(name)));
  const all = wordsOf(fields.get("sizes")).map((length, at) => ({
    at,
    length: Number(length),
    inSpace:
      directions?.[at] !== "none" && /^(domain|space|none|\?\?\?)$/.test(kinds?.[at] ?? "domain"),
  }));
  if (all.length < 2 || !all.every(({ length }) => Number.isInteger(length) && length > 0))
    refuse();
  const space = all.filter(({ inSpace }) => inSpace).slice(0, 3);
  const [layers, another] = all.filter((axis) => !space.includes(axis) && axis.length > 1);
  const isInterleaved = layers?.at === 0;
  const isBetween = layers && !isInterleaved && space.some(({ at }) => at > layers.at);
  if (space.length < 2 || another || isBetween || (layers?.length ?? 1) > mostLayers) refuse();
  return { space, layers: layers?.length ?? 1, isInterleaved };
}

function gridOf(
  { call }: Context,
  fields: Fields,
  space: { at: number; length: number }[],
  refuse: () => never,
) {
  const [directions = [], spacings = []] = ["spacedirections", "spacings"].map((name) =>
    wordsOf(fields.get(name)),
  );
  const stated = space.map(({ at }, axis) => {
    if (directions[at]) return numbersOf(directions[at]);
    return Number(spacings[at])
      ? triple((part) => (part === axis ? Number(spacings[at]) : 0))
      : undefined;
  });
  const step = (axis: number) => triple((part) => stated[axis]?.[part] ?? Number(part === axis));
  const origin = triple((part) => numbersOf(fields.get("spaceorigin"))[part] ?? 0);
  const axes = [step(0), step(1), step(2)];
  if (![...origin, ...axes.flat()].every(Number.isFinite)) refuse();
  const perAxis = wordsOf(fields.get("units"));
  const units = (
    directions.length > 0
      ? wordsOf(fields.get("spaceunits"))
      : space.map(({ at }) => perAxis[at] ?? "")
  ).map((unit) => unit.replaceAll('"', ""));
  const grid = {
    size: triple((axis) => space[axis]?.length ?? 1),
    spacing: [1, 1, 1],
    origin,
    axes,
  };
  const name = fields.get("space") ?? "";
  const hasSpacing = stated.length === 3 && stated.every(Boolean);
  return {
    geometry: call("scan.nrrd_geometry", { grid, space: name, units }).value as Geometry,
    hasSpacing,
    wasPlacedOtherwise:
      directions.length === 0 ||
      !hasSpacing ||
      units.some((unit) => unit !== "mm") ||
      /^(LAS|left-anterior)/i.test(name),
    notes: /^(left|right|LPS|RAS|LAS)/i.test(name) ? [] : [noOrientation],
  };
}

/** A segment's label is its value, unless layers let values repeat: then it is its place, from 1. */
function segmentsOf(fields: Fields, layers: number): Volume["segments"] {
  const segments = [];
  for (let at = 0; fields.has(`segment${at}_name`); at++) {
    const field = (name: string) => fields.get(`segment${at}_${name}`);
    // Before Slicer 4.11, each segment had a layer to itself and the header did not say so.
    const [layer, value] = [Number(field("layer") ?? at), Number(field("labelvalue") ?? 1)];
    if (layer < layers)
      segments.push({ label: layers > 1 ? at + 1 : value, name: field("name"), layer, value });
  }
  return segments;
}

/** Values that are written as text, as the bytes of doubles. */
function numbersIn(reader: ByteReader, refuse: () => never) {
  let partial = "";
  const parse = (words: string[]) => {
    const numbers = words
      .filter(Boolean)
      .map((word) => (Number.isNaN(+word) && !/nan/i.test(word) ? refuse() : +word));
    return new Uint8Array(Float64Array.from(numbers).buffer);
  };
  const parser = new TransformStream<string, Uint8Array<ArrayBuffer>>({
    transform(text, controller) {
      const words = (partial + text).split(/[\s,]+/);
      partial = words.pop() ?? "";
      controller.enqueue(parse(words));
    },
    flush: (controller) => controller.enqueue(parse([partial])),
  });
  return new ByteReader(
    reader.rest().pipeThrough(new TextDecoderStream()).pipeThrough(parser),
    refuse,
  );
}

export async function openNrrd(context: Context, entry: Entry): Promise<Volume> {
  const refuse = damaged(entry.name, "NRRD");
  let reader = new ByteReader(await entry.stream(), refuse);
  const fields = await readFields(reader, refuse);
  const { space, layers, isInterleaved } = axesOf(fields, refuse);
  const grid = gridOf(context, fields, space, refuse);
  const field = (name: string) => fields.get(name)?.toLowerCase() ?? "";
  const [, type] = types.find(([names]) => names.test(field("type"))) ?? refuse();
  const isText = /^(ascii|te?xt)$/.test(field("encoding"));
  if (
    fields.has("datafile") ||
    +field("byteskip") < 0 ||
    !(isText || /^(raw|gz|gzip)$/.test(field("encoding")))
  )
    throw refusal(
      entry.name,
      "must hold its own values, raw, gzipped or as text. Save it again as one such file",
    );

  for (let line = 0; line < +field("lineskip"); line++) await reader.line(longestLine);
  if (field("encoding").startsWith("gz")) reader = await reader.unpacking();
  await reader.skip(+field("byteskip"));
  if (isText) reader = numbersIn(reader, refuse);
  const format: PixelFormat = isText
    ? { type: "float64" }
    : { type, big_endian: field("endian") === "big" };
  if (!isText && bytesPerValue(type) > 1 && !/^(big|little)$/.test(field("endian"))) refuse();
  return {
    ...grid,
    layers,
    segments: segmentsOf(fields, layers),
    async *slices(layer = 0) {
      const [columns, rows, slices] = grid.geometry.size;
      if (!isInterleaved)
        await reader.skip(layer * columns * rows * slices * bytesPerValue(format.type));
      yield* slicesFrom(
        reader,
        grid.geometry,
        isInterleaved ? { ...format, first: layer, step: layers } : format,
      );
    },
    close: () => reader.close(),
  };
}
