import { html, nothing } from "lit";
import type { Contribution, Result } from "../../../wasm/src/index.ts";
import type { Glossary } from "../../../wasm/src/records/glossary.ts";

function contributionTable(contributions: Contribution[], isScore: boolean, { label }: Glossary) {
  const effects = contributions.map(({ effect }) => effect);
  const least = Math.min(0, ...effects);
  const place = (effect: number) => (100 * (effect - least)) / (Math.max(0, ...effects) - least);
  return html`<table class="bars">
    <caption>
      ${isScore ? "What each finding adds to the score" : "What each finding does to the odds"}, all
      else being equal
    </caption>
    <tbody>
      ${contributions.map(
        ({ finding, value, reference = "not knowing", effect, effect_text, otherwise_text }) =>
          html`<tr>
            <th scope="row">
              ${label(finding)}: <b>${value}</b><br /><span class="muted"
                >against ${reference} (${otherwise_text})</span
              >
            </th>
            <td class="bar">
              <svg aria-hidden="true">
                <rect
                  data-level=${effect > 0 ? "high" : "low"}
                  x="${place(Math.min(0, effect))}%"
                  width="${Math.abs(place(effect) - place(0))}%"
                  y="3"
                  height="10"
                />
                <line x1="${place(0)}%" x2="${place(0)}%" y1="0" y2="16" />
              </svg>
            </td>
            <td><b>${effect_text}</b></td>
          </tr>`,
      )}
    </tbody>
  </table>`;
}

export function why({ explanation = {}, score }: Result, glossary: Glossary) {
  const { reasons = [], contributions } = explanation;
  if (reasons.length === 0 && !contributions)
    return html`<p class="muted">No finding moves the result from where it starts.</p>`;
  return html`${
    reasons.length > 0
      ? html`<ul>
          ${reasons.map((line) => html`<li>${line}</li>`)}
        </ul>`
      : nothing
  }
  ${contributions ? contributionTable(contributions, score !== undefined, glossary) : nothing}`;
}

export function whatIf({ model, explanation }: Result, { label, band }: Glossary) {
  const points = explanation?.tipping_points;
  if (!points)
    return html`<p class="muted">No single change to a recorded finding would change the band.</p>`;
  return html`<table>
    <caption>
      Each change alone would change the band
    </caption>
    <tbody>
      ${points.map(({ finding, text, category = "" }) => {
        const { label: name = "Would need more findings", level = "none" } =
          band(model, category) ?? {};
        return html`<tr>
          <th scope="row">${label(finding)}: <b>${text}</b></th>
          <td><span class="verdict" data-level=${level}>${name}</span></td>
        </tr>`;
      })}
    </tbody>
  </table>`;
}
