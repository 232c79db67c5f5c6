// A model that was built from a study, and saving it.
import * as api from "gynrisk/workbench";
import type { FeatureTable, Section } from "gynrisk/workbench";
import { html, nothing } from "lit";
import { download } from "../../components/shared/download.ts";

/** The model's name, and the event as it reads after “women with these findings have”. */
export interface Words {
  name?: string;
  event?: string;
}

export interface Built {
  result: api.Signature;
  nomogram: api.Nomogram;
  sections: Section[];
  features: FeatureTable;
  synthetic: boolean;
  words: Words;
  time: Date;
  unsaved: Set<"the model file" | "the report">;
  /** Whether the spreadsheet or a choice of its columns has changed since. */
  isOutdated?: boolean;
}

export const isCurrent = (built: Built, features?: FeatureTable) =>
  !built.isOutdated && built.features === features;

export function saveModel({ result: { file }, unsaved }: Built): void {
  download(`${file.id}.json`, `${JSON.stringify(file, null, 2)}\n`, "application/json");
  unsaved.delete("the model file");
}

export function saveReport({ result, unsaved }: Built): void {
  download("report.html", api.developmentReport(result), "text/html");
  unsaved.delete("the report");
}

/** The models that no longer follow from what is on the page, and have something left to save. */
export function earlierModelsView(models: Built[], saved: () => void) {
  const unsaved = models.filter((one) => one.unsaved.size > 0);
  if (unsaved.length === 0) return nothing;
  const row = (one: Built) => {
    const click = (save: typeof saveModel) => () => {
      save(one);
      saved();
    };
    return html`<p class="buttons">
      <span>“${one.result.file.name}”, built at ${one.time.toLocaleTimeString("en-GB")}</span>
      <button @click=${click(saveModel)}>Save the earlier model</button>
      <button @click=${click(saveReport)}>Save its report</button>
    </p>`;
  };
  return html`<section class="panel" id="earlier-models">
    <h2>Earlier models</h2>
    <p class="message" data-level="intermediate">
      The regions, settings or clinical data have changed since these were built.
    </p>
    ${unsaved.map(row)}
  </section>`;
}
