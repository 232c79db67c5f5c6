import type { Workbench } from "../workbench.ts";
import { HeldTable } from "./held-table.ts";

/** What a workbench's `openTable` gives. */
export type Table = HeldTable<Workbench>;
export const Table = HeldTable<Workbench>;
