import type { Geometry } from "../../generated/replies/radiomics.ts";

export type { GrowOptions } from "../../generated/options/radiomics.ts";
export type * from "../../generated/replies/radiomics.ts";
export type { ExtractionSettings, TrainingScans } from "../../model-file.ts";

/** `name` has `/` between its folders. In Node, `content` may be a path. */
export interface NamedFile {
  name: string;
  content: Blob | string;
  /** If `content` is a zip, the one file in it that is meant. */
  within?: string;
}

/** The scan that regions were drawn on. Format 1 of the regions file has no fingerprint. */
export interface DrawnOn {
  geometry: Geometry;
  fingerprint?: string;
}

/** In Node, a text is the path of a file or a folder. */
export type Files = string | File | (File | NamedFile)[];

/** In pixels. The centre of the first is (0, 0). */
export interface SlicePoint {
  x: number;
  y: number;
}

/** A brush stroke if it has a radius, in millimetres; otherwise a polygon. */
export interface Mark {
  slice: number;
  points: SlicePoint[];
  radius?: number;
  erase?: boolean;
}
