// How a file is to be read, and how it was.
import type { ReadOptions } from "../../generated/options/recipe.ts";
import { readSchema } from "../../generated/schemas.ts";

export type { Layout } from "../../generated/replies/table.ts";
export type { ReadOptions };

/** The part of a recipe that says how its file is read. */
export const readOptionsIn = (recipe: ReadOptions): ReadOptions =>
  Object.fromEntries(
    Object.keys(readSchema.properties ?? {}).map((key) => [key, recipe[key as keyof ReadOptions]]),
  );

export type TableFormat = "csv" | "xlsx";
