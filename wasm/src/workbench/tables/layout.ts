// How a file is to be read, and how it was.
import type { ReadOptions } from "../../generated/options/recipe.ts";
import { readSchema } from "../../generated/schemas.ts";

export type { ReadOptions };

/** The part of a recipe that says how its file is read. */
export const readOptionsIn = (recipe: ReadOptions): ReadOptions =>
  Object.fromEntries(
    Object.keys(readSchema.properties ?? {}).map((key) => [key, recipe[key as keyof ReadOptions]]),
  );

export type TableFormat = "csv" | "xlsx";

export interface Layout {
  rows: number;
  /** Each is distinct: a repeated or empty header gains its column's number. */
  columns: string[];
  header_row: number;
  /** What was done to the file's layout, in words. */
  notes: string[];
  preview: string[][];
  separator?: string;
  sheet?: string;
  sheets?: string[];
}
