// A slice goes to the core as its file stores it, and the core works out its values.

export type PixelType = "float32" | "float64" | `${"" | "u"}int${8 | 16 | 32 | 64}` | "bit";

/** core/radiomics/imaging/pixel_format.hpp says what each member means. */
export interface PixelFormat {
  type: PixelType;
  big_endian?: boolean;
  bits?: number;
  first?: number;
  step?: number;
  slope?: number;
  intercept?: number;
  padding?: number[];
}

export interface Pixels {
  bytes: Uint8Array;
  format: PixelFormat;
}

export const bytesPerValue = (type: PixelType) => Number(/\d+/.exec(type)?.[0] ?? 1) / 8;
