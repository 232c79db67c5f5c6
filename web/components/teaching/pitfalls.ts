import { resultLine } from "../../../wasm/src/records/result-lines.ts";
import type { Glossary } from "../../../wasm/src/records/glossary.ts";
import type { Result } from "../../../wasm/src/index.ts";

/** The warning for a locked case that its lead model cannot answer. */
export const noResult = (lead: Result | undefined, glossary: Glossary): string[] =>
  lead && ["incomplete", "invalid"].includes(lead.status)
    ? [
        `The findings are locked, and students would get no result. ${glossary.model(lead.model).name}: ${resultLine(lead, glossary, true)}.`,
      ]
    : [];
