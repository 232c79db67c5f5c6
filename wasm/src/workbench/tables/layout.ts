// How a file is to be read, and how it was.
export interface ReadOptions {
  sheet?: string;
  separator?: string;
  encoding?: string;
  header_row?: number;
  /** Whether a sheet's hidden or filtered rows are read. It is asked for if there are any. */
  hidden_rows?: "include" | "exclude";
  /** Whether each row starts with a name that has no header, as R writes them. */
  row_names?: "yes" | "no";
}

export const readOptionTypes = {
  sheet: "string",
  separator: "string",
  encoding: "string",
  header_row: "number",
  hidden_rows: "string",
  row_names: "string",
} as const;

/** The part of a recipe that says how its file is read. */
export const readOptionsIn = (recipe: ReadOptions): ReadOptions =>
  Object.fromEntries(
    Object.keys(readOptionTypes).map((key) => [key, recipe[key as keyof ReadOptions]]),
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
