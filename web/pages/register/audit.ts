// The register in Validate, with its columns and outcomes already matched. It brings the workbench.
import type { Finding, ModelFile, Question } from "../../../wasm/src/model-file.ts";
import { ValidatePage } from "../validation/page.ts";

export interface Audit {
  file: File;
  /** Those that the table has. */
  outcomes: Question["outcomes"];
  /** By header. */
  findings: Map<string, Finding>;
  idHeader: string;
  outcomeHeader: string;
  models: ModelFile[];
}

export function startAudit({
  file,
  outcomes,
  findings,
  idHeader,
  outcomeHeader,
  models,
}: Audit): HTMLElement {
  const labelled = (event?: boolean) =>
    outcomes.filter((one) => one.event === event).map(({ label }) => label);
  const page = new ValidatePage();
  void page.open(file, {
    columns: Object.fromEntries([...findings].map(([header, { id }]) => [id, header])),
    // The form has checked each value and its unit.
    as_written: [...findings.values()]
      .filter(({ type, units }) => units ?? type === "integer")
      .map(({ id }) => id),
    outcome: {
      column: outcomeHeader,
      event: labelled(true),
      no_event: labelled(false),
      unknown: labelled(),
    },
    id_column: idHeader,
    repeated_ids: "worst",
    models,
  });
  return page;
}
