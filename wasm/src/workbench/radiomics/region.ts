import type { Geometry, Triple } from "./types.ts";

/**
 * A region on a scan's own grid, as a value: for each stretch of pixels inside it, the slice, the
 * first pixel and the length. It is never changed in place.
 */
export type Region = Uint32Array;

export const bytesOf = (region: Region) =>
  new Uint8Array(region.buffer, region.byteOffset, region.byteLength);

/** Its stretches before, on and after a slice. */
export function splitAt(region: Region, slice: number): [Region, Region, Region] {
  let first = 0;
  while ((region[first] ?? Infinity) < slice) first += 3;
  let end = first;
  while (region[end] === slice) end += 3;
  return [region.subarray(0, first), region.subarray(first, end), region.subarray(end)];
}

/** Sets to 1 the pixels of a slice that are inside. */
export function onSlice<Pixels extends Uint8Array>(
  region: Region,
  slice: number,
  pixels: Pixels,
): Pixels {
  const [, stretches] = splitAt(region, slice);
  for (let at = 0; at < stretches.length; at += 3) {
    const [, first = 0, length = 0] = stretches.subarray(at, at + 3);
    pixels.fill(1, first, first + length);
  }
  return pixels;
}

export const isSameRegion = (first: Region, second: Region) =>
  first.length === second.length && first.every((value, at) => value === second[at]);

export const triple = (item: (axis: number) => number): Triple => [item(0), item(1), item(2)];

/** Whether a region of one grid means the same on another, allowing for the rounding in headers. */
export function isSameGrid(first: Geometry, second: Geometry): boolean {
  const numbers = ({ size, spacing, origin, axes }: Geometry) =>
    [size, spacing, origin, ...axes].flat();
  const others = numbers(second);
  return numbers(first).every((value, at) => Math.abs(value - (others[at] ?? NaN)) < 1e-3);
}
