// How a file is to be read, and how it was.
export interface ReadOptions {
  sheet?: string;
  separator?: string;
  encoding?: string;
  header_row?: number;
}

export const readOptionTypes = {
  sheet: "string",
  separator: "string",
  encoding: "string",
  header_row: "number",
} as const;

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
