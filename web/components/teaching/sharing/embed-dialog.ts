// The Embed dialog, of a calculator's page and of the Networks page.
import { html, nothing } from "lit";
import type { Findings } from "../../../../wasm/src/index.ts";
import { networkOf, shareableModel } from "../../../../wasm/src/model-file.ts";
import { caseFor } from "../../../../wasm/src/records/summary.ts";
import type { Session } from "../../calculator/session.ts";
import { noResult } from "../pitfalls.ts";
import { withUnits } from "../with-units.ts";
import { caseWriting } from "../writing.ts";
import { publicWarning, siteAddress, snippetsView } from "./snippets-view.ts";
import { lessonSnippets, type LessonText } from "./snippets.ts";

export { default as styles } from "./sharing.css?inline";

const writings = new WeakMap<object, LessonText>();

/** What the teacher has written: for this patient, or else for as long as the page is open. */
function writtenFor({ setup, draft }: Session): LessonText {
  const key = setup.page ? draft : document;
  const written = writings.get(key) ?? (setup.page ? { teach: "", locked: "all" } : {});
  writings.set(key, written);
  return written;
}

/** The case on the page as attributes: only the findings that its models show, each with its unit. */
function lessonOf(session: Session): LessonText {
  const { draft, engine, question, assessment, setup, glossary } = session;
  const shown = new Set(
    assessment.sheets.flatMap(({ fields }) =>
      fields.filter(({ entered }) => entered).map(({ id }) => id),
    ),
  );
  const spelt = (findings: Findings) =>
    withUnits(
      Object.fromEntries(Object.entries(findings).filter(([id]) => shown.has(id))),
      draft.units,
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
const pitfalls = ({ lead, glossary, models, setup, draft }: Session, lesson: LessonText) =>
  [
    draft.visits.length > 2 ? "A lesson takes only the first two samples." : [],
    lesson.locked ? noResult(lead, glossary) : [],
    new Set(setup.own.filter((id) => models.includes(id))).size > 1
      ? "A lesson takes one model file, so only the last that you opened is in it."
      : [],
  ].flat();

const networkWarning = html`<p class="message" data-level="intermediate">
  <b>The network’s tables will be public too.</b> A learned network’s counts of patients are left
  out. A row that rests on very few patients can still show in its probabilities.
</p>`;

function embedDialog(session: Session) {
  const { setup, draft, models, glossary } = session;
  const written = writtenFor(session);
  const lesson = { ...lessonOf(session), ...written };
  const changed = () => session.update();
  const wrote = () => {
    // Leaving then asks first.
    if (setup.page) draft.unsaved = draft.edited = true;
    else {
      const hasText = Boolean(written.vignette ?? written.prompt ?? written.explanation);
      document.body.toggleAttribute("unsaved", hasText);
    }
    changed();
  };
  const option = (name: "teach" | "locked", value: string, label: string) => {
    const toggle = () => {
      written[name] = written[name] === undefined ? value : undefined;
      changed();
    };
    return html`<label class="check"
      ><input
        type="checkbox"
        .checked=${written[name] !== undefined}
        @change=${toggle}
      />${label}</label
    >`;
  };
  const hasNetwork = setup.own.some((id) => models.includes(id) && networkOf(glossary.model(id)));
  return html`<h2 id="dialog-title">Embed this case</h2>
    ${publicWarning("The case")}${hasNetwork ? networkWarning : nothing}
    ${caseWriting(written, 2, wrote)}
    <div>
      ${option("teach", "", "The student commits to an estimate before seeing the result")}${option("locked", "all", "Lock the findings")}
    </div>
    ${pitfalls(session, lesson).map((text) => html`<p class="message">${text}</p>`)}
    ${snippetsView(lessonSnippets(lesson, siteAddress()), "The model file is too large for an address.", changed)}
    <p class="muted">
      For several cases, or pictures, <a href="./teach.html" target="_blank">write a case set</a>.
    </p>`;
}

export const dialogs = { embed: embedDialog };
