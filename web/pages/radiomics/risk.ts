import type { Extraction, predict, RadiomicModel, Scan } from "gynrisk/workbench";
import { html, nothing } from "lit";
import { labelOf } from "../../../wasm/src/model-file.ts";
import type { Problem } from "../../../wasm/src/results.ts";

export interface Answer extends Awaited<ReturnType<typeof predict>> {
  mismatches: Awaited<ReturnType<Scan["mismatches"]>>;
  extraction?: Extraction;
}

const message = (text: string, level = "intermediate") =>
  html`<p class="message" data-level=${level}>${text}</p>`;
const note = (text: string) => html`<p class="note">${text}</p>`;

/**
 * The result's remarks. Those about unusual feature values are merged into one, since a lesion
 * unlike the training cases raises many at once.
 */
function remarksView({ measured, file }: RadiomicModel, { result }: Answer) {
  const { problems = [], notes = [] } = result;
  const isOn = ({ code, findings }: Problem, id: string) =>
    code === "unusual" && findings.includes(id);
  const byFeature = measured
    .map(({ id }) => [
      ...problems.filter((one) => isOn(one, id)).map((one) => one.message),
      ...(file.notes ?? []).flatMap(({ finding, text }) =>
        finding === id && notes.includes(text) ? [text] : [],
      ),
    ])
    .filter(({ length }) => length > 0);
  const folded = byFeature.flat();
  const others = problems.filter((one) => !folded.includes(one.message));
  return html`${others.map((one) => message(one.message, one.severity === "error" ? "high" : undefined))}
  ${
    folded.length > 0
      ? html`${message(`This lesion is unlike the training cases in ${byFeature.length} of the model’s ${measured.length} features.`)}
          <details>
            <summary>Which features</summary>
            ${folded.map(note)}
          </details>`
      : nothing
  }
  ${notes.filter((text) => !folded.includes(text)).map(note)}`;
}

/** The Radscore and the risk, with all that must be read beside them. */
export function riskView(model: RadiomicModel, answer: Answer, typing: boolean) {
  const { result, nomogram, mismatches, extraction } = answer;
  const radscore = nomogram.axes.find(({ step }) => step === "radscore")?.entered?.label;
  const needed = [
    ...(extraction ? [] : ["a region"]),
    ...model.clinical.filter(({ id }) => result.missing?.includes(id)).map(labelOf),
  ];
  const undefinedHere = model.measured.flatMap(({ feature }) => {
    const reason = extraction?.missing[feature];
    return reason ? [`The model needs ${feature}, which has no value here. ${reason.message}`] : [];
  });
  const { number, verdict, level, sentence } = result.display;
  const outcome =
    result.status === "ok"
      ? html`<p>
            <b class="figure">${number}</b>
            <span class="verdict" data-level=${level}>${verdict}</span>
          </p>
          <p>${sentence}</p>`
      : nothing;
  const unlike = mismatches.map((one) => one.message).join(" ");
  return html`${unlike ? message(`Unlike the training scans. ${unlike}`) : nothing}
  ${radscore ? html`<p>Radscore <b>${radscore}</b></p>` : nothing}
  ${
    typing
      ? html`<p class="muted">The risk follows when you press Enter or leave the field.</p>`
      : html`${outcome}
        ${needed.length > 0 ? html`<p class="muted">The risk needs: ${needed.join(", ")}.</p>` : nothing}
        ${undefinedHere.map((text) => message(text))} ${remarksView(model, answer)}`
  }`;
}
