import type { Warning } from "../cohort/gate.ts";
import type { Block, Section } from "./document.ts";

export const warningBlocks = (warnings: Warning[]): Block[] =>
  warnings.map(({ predictors, message }) => ({
    warning: predictors ? `${predictors.join(", ")}: ${message}` : message,
  }));

/** The first section of every result. `notes` say what was done to the file's layout. */
export const cautionsSection = (warnings: Warning[], notes: string[] = []): Section => ({
  id: "cautions",
  title: "Read this first",
  blocks: [...warningBlocks(warnings), ...notes.map((text) => ({ text }))],
});
