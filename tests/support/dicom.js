// Writes CT images and contours as DICOM (explicit VR, little endian), for invented scans. A data
// set is an object from tags, as eight hexadecimal digits, to their type and value.

const shorts = (...values) => Buffer.from(Uint16Array.from(values).buffer);
const long = (value) => Buffer.from(Uint32Array.of(value).buffer);
export const item = (bytes) => Buffer.concat([shorts(0xfffe, 0xe000), long(bytes.length), bytes]);

function bytesOf(type, value) {
  if (type === "SQ") return Buffer.concat(value.map((set) => item(dataSet(set))));
  if (type === "US" || type === "SS") return shorts(value);
  if (type === "UL") return long(value);
  if (type === "DS")
    return Buffer.from(
      [value]
        .flat()
        .map((one) => +one.toFixed(6))
        .join("\\"),
    );
  return Buffer.from(typeof value === "number" ? String(value) : value);
}

function element(tag, [type, value, isEncapsulated]) {
  let data = bytesOf(type, value);
  if (data.length % 2) data = Buffer.concat([data, Buffer.from(/UI|OB/.test(type) ? "\0" : " ")]);
  const length = /OW|OB|SQ/.test(type)
    ? [shorts(0), long(isEncapsulated ? 0xffffffff : data.length)]
    : [shorts(data.length)];
  const name = shorts(parseInt(tag.slice(0, 4), 16), parseInt(tag.slice(4), 16));
  const end = isEncapsulated ? [shorts(0xfffe, 0xe0dd, 0, 0)] : [];
  return Buffer.concat([name, Buffer.from(type), ...length, data, ...end]);
}

const dataSet = (set) =>
  Buffer.concat(
    Object.keys(set)
      .sort()
      .flatMap((tag) => (set[tag]?.[1] === undefined ? [] : element(tag, set[tag]))),
  );

export function dicomFile(set, syntax = "1.2.840.10008.1.2.1") {
  const meta = dataSet({ "00020010": ["UI", syntax] });
  return Buffer.concat([
    Buffer.alloc(128),
    Buffer.from("DICM"),
    element("00020000", ["UL", meta.length]),
    meta,
    dataSet(set),
  ]);
}

/** In the patient, from a column, a row and a slice. */
export const positionOf = ({ origin, spacing, axes }, place) =>
  origin.map((start, part) =>
    place.reduce((sum, at, axis) => sum + at * spacing[axis] * axes[axis][part], start),
  );

const orientation = ({ axes }) => ({ "00200037": ["DS", [...axes[0], ...axes[1]]] });
const measures = ({ spacing }) => ({
  "00180050": ["DS", spacing[2]],
  "00280030": ["DS", [spacing[1], spacing[0]]],
});
const position = (geometry, slice) => ({ "00200032": ["DS", positionOf(geometry, [0, 0, slice])] });
export const rescale = (intercept, slope = 1) => ({
  "00281052": ["DS", intercept],
  "00281053": ["DS", slope],
});

function image(
  { size },
  { patient = "Phantom", series = "2.25.1", study, frame, description, agent },
  bits = 16,
) {
  return {
    "00080060": ["CS", "CT"],
    "0008103e": ["LO", description],
    "00100010": ["PN", patient],
    "00100020": ["LO", patient],
    "00180010": ["LO", agent],
    "0020000d": ["UI", study],
    "0020000e": ["UI", series],
    "00200052": ["UI", frame],
    "00280002": ["US", 1],
    "00280004": ["CS", "MONOCHROME2"],
    "00280010": ["US", size[1]],
    "00280011": ["US", size[0]],
    "00280100": ["US", bits],
    "00280101": ["US", bits],
    "00280102": ["US", bits - 1],
    "00280103": ["US", Number(bits === 16)],
  };
}

/** Slice number `slice` of a grid, from its HU. `tags.more` adds to its data set, or replaces. */
export const dicomSlice = (geometry, slice, values, tags = {}) =>
  dicomFile({
    ...image(geometry, tags),
    "00180060": ["DS", tags.kvp ?? 120],
    ...orientation(geometry),
    ...measures(geometry),
    ...position(geometry, slice),
    ...rescale(0),
    "7fe00010": ["OW", Int16Array.from(values).buffer],
    ...tags.more,
  });

/** The functional groups of frames, each of which has its `slice` and any `groups` of its own. */
const framed = (geometry, frames) => ({
  "00280008": ["IS", frames.length],
  52009229: [
    "SQ",
    [{ "00209116": ["SQ", [orientation(geometry)]], "00289110": ["SQ", [measures(geometry)]] }],
  ],
  52009230: [
    "SQ",
    frames.map(({ slice, groups }) => ({
      "00209113": ["SQ", [position(geometry, slice)]],
      ...groups,
    })),
  ],
});

/** One frame of 16-bit values as RLE, in literal runs of one byte. */
function rle(values) {
  const segments = [8, 0].map((shift) =>
    Buffer.from(values.flatMap((value) => [0, (value >> shift) & 255])),
  );
  return Buffer.concat([
    long(2),
    long(64),
    long(64 + segments[0].length),
    Buffer.alloc(52),
    ...segments,
  ]);
}

/** Enhanced CT. Each frame has its `slice`, its stored `values` and its `intercept`. */
export function multiFrame(geometry, frames, isCompressed = false) {
  const own = frames.map((one) => ({
    ...one,
    groups: { "00289145": ["SQ", [rescale(one.intercept)]] },
  }));
  const pixels = isCompressed
    ? [
        "OB",
        Buffer.concat([Buffer.alloc(0), ...frames.map(({ values }) => rle(values))].map(item)),
        true,
      ]
    : ["OW", Int16Array.from(frames.flatMap(({ values }) => values)).buffer];
  const set = { ...image(geometry, {}), ...framed(geometry, own), "7fe00010": pixels };
  return dicomFile(set, isCompressed ? "1.2.840.10008.1.2.5" : undefined);
}

/** A binary SEG. Each frame has its `slice`, its `segment` from 1, and its pixels as `values`. */
export function segmentation(geometry, names, frames, tags = {}) {
  const own = frames.map((one) => ({
    ...one,
    groups: { "0062000a": ["SQ", [{ "0062000b": ["US", one.segment] }]] },
  }));
  const bits = frames.flatMap(({ values }) => [...values]);
  const packed = Buffer.alloc(Math.ceil(bits.length / 8));
  bits.forEach((bit, at) => (packed[at >> 3] |= bit << (at % 8)));
  return dicomFile({
    ...image(geometry, { ...tags, series: "2.25.99" }, 1),
    "00080060": ["CS", "SEG"],
    "00081115": ["SQ", [{ "0020000e": ["UI", tags.series] }]],
    "00620001": ["CS", "BINARY"],
    "00620002": [
      "SQ",
      names.map((name, at) => ({ "00620004": ["US", at + 1], "00620005": ["LO", name] })),
    ],
    ...framed(geometry, own),
    "7fe00010": ["OB", packed],
  });
}

/** An RTSTRUCT, from each structure's name to its outlines: lists of columns, rows and slices. */
export function structureSet(geometry, structures, { frame, series } = {}) {
  const contour = (places) => ({
    30060042: ["CS", places.length > 1 ? "CLOSED_PLANAR" : "POINT"],
    30060046: ["IS", places.length],
    30060050: ["DS", places.flatMap((place) => positionOf(geometry, place))],
  });
  const study = { 30060014: ["SQ", [{ "0020000e": ["UI", series] }]] };
  return dicomFile({
    "00080060": ["CS", "RTSTRUCT"],
    30060010: ["SQ", [{ "00200052": ["UI", frame], 30060012: ["SQ", [study]] }]],
    30060020: [
      "SQ",
      Object.keys(structures).map((name, at) => ({
        30060022: ["IS", at + 1],
        30060026: ["LO", name],
      })),
    ],
    30060039: [
      "SQ",
      Object.values(structures).map((all, at) => ({
        30060040: ["SQ", all.map(contour)],
        30060084: ["IS", at + 1],
      })),
    ],
  });
}

/** An open scan's slices, as files. */
export async function dicomFiles(scan, tags) {
  const { geometry } = scan.layout;
  const files = [];
  for (let slice = 0; slice < geometry.size[2]; slice++)
    files.push(
      new File([dicomSlice(geometry, slice, await scan.slice(slice), tags)], `${slice}.dcm`),
    );
  return files;
}
