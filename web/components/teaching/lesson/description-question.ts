// The student describes the picture in the form, and is then compared with her teacher.
import { html, nothing } from "lit";
import type { Result } from "../../../../wasm/src/index.ts";
import { resultLine } from "../../../../wasm/src/records/result-lines.ts";
import { inFormOrder } from "../../../../wasm/src/records/summary.ts";
import type { Session } from "../../calculator/session.ts";
import { withUnits } from "../with-units.ts";
import { type Described, type Difference, differencesOf } from "./differences.ts";
import { verdictLine } from "./feedback.ts";
import type { Marked, Question } from "./question.ts";

/** What she is told about the mass. */
const stated = ["side", "lesion_diameter", "scan_result"];

const describedIn = ({ draft, sheet }: Session): Described => ({
  findings: withUnits({ ...draft.findings, ...draft.masses[0] }, draft.units),
  sheet,
});

/** Takes the teacher's description out of the form, and returns the question as it then stands. */
export function startDescription(session: Session): () => Question {
  const { sheets, lead, draft, setup, glossary, engine } = session;
  const teacher = describedIn(session);
  const all = [
    ...new Set([...engine.catalogue.findings, ...teacher.sheet.fields].map(({ id }) => id)),
  ];
  // What the teacher left blank cannot be marked, so it is not asked.
  const blank = teacher.sheet.fields.filter(({ asked, value }) => asked && value === undefined);
  const described = inFormOrder(session.question, all, String).filter(
    (id) =>
      glossary.finding(id).of === "mass" &&
      !stated.includes(id) &&
      !blank.some((field) => field.id === id),
  );
  if (!lead || sheets.length > 1 || !described.some((id) => id in teacher.findings))
    throw new Error("A case to describe needs the findings of one mass.");
  for (const id of described) draft.findings[id] = (draft.masses[0] ?? {})[id] = undefined;
  setup.locked = all.filter((id) => !described.includes(id));
  session.update();

  return () => {
    const waiting = inFormOrder(session.question, session.sheet.fields, ({ id }) => id).filter(
      ({ id, asked, value, problems = [] }) =>
        described.includes(id) &&
        ((asked && value === undefined) || problems.some(({ severity }) => severity === "error")),
    );
    const names = waiting.map(({ id }) => glossary.label(id)).join(", ");
    return {
      heading: "Your description",
      prompt: "How would you describe this mass",
      controls: html`<p class="muted" role="status">
        ${names ? `Still to answer or correct: ${names}.` : "It is complete."}
      </p>`,
      mark: names ? undefined : () => markDescription(session, lead, described, teacher),
    };
  };
}

/** The change in the lead's result, and in any other model's band. */
function effectOf(session: Session, lead: Result, teacher: Described, difference: Difference) {
  const { engine, glossary } = session;
  const { carried, findings, result } = difference;
  const [before, after] = [lead, result].map((one) => resultLine(one, glossary, true));
  const others = teacher.sheet.results.flatMap(({ model, category }) => {
    if (model === lead.model || !category) return [];
    const other = engine.calculate(model, findings);
    return other.category && other.category !== category
      ? html`<br />${glossary.model(model).name}: <b>${other.display.verdict}</b>.`
      : [];
  });
  const along = new Intl.ListFormat("en-GB").format(carried.map(glossary.label));
  return html`${along ? html`It cannot change alone, so this takes your ${along} too.<br />` : nothing}
  ${glossary.model(lead.model).name}:
  ${before === after ? "no change" : html`from ${before} to <b>${after}</b>`}.${others}`;
}

function markDescription(
  session: Session,
  lead: Result,
  described: string[],
  teacher: Described,
): Marked {
  const { engine, glossary } = session;
  const student = describedIn(session);
  const { compared, differences } = differencesOf(engine, lead.model, described, teacher, student);
  const ofMass = ({ findings }: Described) =>
    Object.fromEntries(Object.entries(findings).filter(([id]) => described.includes(id)));
  const [hers, theirs] = [engine.calculate(lead.model, student.findings), lead].map((result) =>
    resultLine(result, glossary, true),
  );
  const agrees = differences.length === 0;
  const row = (difference: Difference) =>
    html`<li data-differs=${difference.given.id}>
      <b>${glossary.label(difference.given.id)}.</b> You: ${difference.given.text}. The teacher:
      ${difference.expected.text}.
      <p class="effect">${effectOf(session, lead, teacher, difference)}</p>
    </li>`;
  return {
    answer: {
      kind: "description",
      given: ofMass(student),
      given_text: hers ?? "",
      expected: ofMass(teacher),
      expected_text: theirs,
      agrees,
      model: lead.model,
      compared,
      differing: differences.map(({ given }) => given.id),
    },
    feedback: html`${verdictLine(`${compared.length - differences.length} of ${compared.length} findings agree`, agrees)}
      <p>
        ${glossary.model(lead.model).name} gives <b>${theirs}</b>
        ${agrees ? "for both descriptions." : html`for the teacher’s description, and <b>${hers}</b> for yours.`}
      </p>
      ${
        agrees
          ? nothing
          : html`<p class="muted">Each result below is the teacher’s case with that one change.</p>
              <ul class="differences">
                ${differences.map(row)}
              </ul>`
      }`,
  };
}
