import { html } from "lit";
import type { Findings } from "../../../wasm/src/index.ts";
import { shareableModel } from "../../../wasm/src/model-file.ts";
import { resultLine } from "../../../wasm/src/records/result-lines.ts";
import { caseFor } from "../../../wasm/src/records/summary.ts";
import { withUnit } from "../calculator/draft.ts";
import type { Session } from "../calculator/session.ts";
import { copyText } from "../record/clipboard.ts";
import { frameSnippet, type Lesson, scriptSnippet } from "./lesson.ts";

/** An iframe snippet holds the lesson in its URL, and Chromium opens no URL over 2 MB. */
const longestFrame = 1_000_000;

/** The case on the page as attributes: only the findings that its models show, each with its unit. */
function lessonOf(session: Session): Lesson {
  const { draft, engine, question, assessment, setup, glossary } = session;
  const shown = new Set(
    assessment.sheets.flatMap(({ fields }) =>
      fields.filter(({ entered }) => entered).map(({ id }) => id),
    ),
  );
  const spelt = (findings: Findings) =>
    Object.fromEntries(
      Object.entries(findings)
        .filter(([id]) => shown.has(id))
        .map(([id, value]) => [id, withUnit(value, draft.units[id])]),
    );
  // An element takes one model file.
  const own = setup.own.findLast((id) => session.models.includes(id));
  const models = session.models.filter((id) => id === own || !setup.own.includes(id));
  const { findings, masses: given = [] } = caseFor(engine, session.patient, models);
  const masses = given.map(spelt);
  return {
    question: question?.id,
    models: models.join() === question?.models.join() ? undefined : models.join(" "),
    case: JSON.stringify({
      ...spelt(findings ?? {}),
      ...(masses.length > 1 ? { masses } : masses[0]),
    }),
    "model-file": own && JSON.stringify(shareableModel(glossary.model(own))),
  };
}

/** What would go wrong for the students, which the teacher would not otherwise see. */
function pitfalls(
  { lead, glossary, models, setup, draft }: Session,
  lesson: Lesson,
  site: URL,
): string[] {
  const stuck = lesson.locked && lead && ["incomplete", "invalid"].includes(lead.status);
  return [
    draft.visits.length > 2 ? "A lesson takes only the first two samples." : [],
    stuck
      ? `The findings are locked, and students would get no result. ${glossary.model(lead.model).name}: ${resultLine(lead, glossary)}.`
      : [],
    new Set(setup.own.filter((id) => models.includes(id))).size > 1
      ? "A lesson takes one model file, so only the last that you opened is in it."
      : [],
    ["localhost", "127.0.0.1"].includes(site.hostname)
      ? `The snippets point to ${site.host}, which only this computer can open. For a course, make them on the site that students can reach.`
      : [],
  ].flat();
}

export function embedDialog(session: Session) {
  const written = session.draft.lesson;
  const lesson = { ...lessonOf(session), ...written };
  const site = new URL(".", location.href);
  const change = (name: keyof Lesson, value: string | undefined) => {
    written[name] = value;
    session.update();
  };
  const writing = (name: keyof Lesson, label: string) =>
    html`<label class="stacked"
      >${label}<textarea
        rows="2"
        autocomplete="off"
        spellcheck="false"
        .value=${written[name] ?? ""}
        @input=${(event: Event) => change(name, (event.target as HTMLTextAreaElement).value || undefined)}
      ></textarea>
    </label>`;
  const option = (name: keyof Lesson, value: string, label: string) =>
    html`<label class="check"
      ><input
        type="checkbox"
        .checked=${written[name] !== undefined}
        @change=${() => change(name, written[name] === undefined ? value : undefined)}
      />${label}</label
    >`;
  const snippet = (label: string, hint: string, text: string) => {
    const copy = async (event: Event) => {
      const button = event.target as HTMLElement;
      button.parentElement?.querySelector("textarea")?.select();
      // Without HTTPS there is no clipboard to write to, and the text is left selected.
      await copyText(session, text, `The ${label.toLowerCase()} snippet is copied.`);
    };
    const action = session.notice?.copied === text ? "Copied" : "Copy";
    return html`<div class="snippet">
      <label class="stacked"
        >${label} <span class="muted">${hint}</span
        ><textarea readonly rows="2" .value=${text}></textarea>
      </label>
      <button aria-label="${action}: ${label}" aria-live="polite" @click=${copy}>${action}</button>
    </div>`;
  };
  const frame = frameSnippet(lesson, site);
  return html`<h2 id="dialog-title">Embed this case</h2>
    <p class="message" data-level="intermediate">
      <b>The case will be public.</b> Whoever can open your page can read its findings and your
      text. Use an invented case, never a real patient.
    </p>
    ${writing("vignette", "Vignette")}${writing("prompt", "Question")}${writing("explanation", "Explanation, shown with the result")}
    <div>
      ${option("teach", "", "The student commits to an estimate before seeing the result")}${option("locked", "all", "Lock the findings")}
    </div>
    ${pitfalls(session, lesson, site).map((text) => html`<p class="message">${text}</p>`)}
    ${snippet("Script", "For a page that may run scripts.", scriptSnippet(lesson, site))}
    ${frame.length > longestFrame ? html`<p class="message">The model file is too large for a frame’s address.</p>` : snippet("Frame", "For a course system that strips scripts.", frame)}`;
}
