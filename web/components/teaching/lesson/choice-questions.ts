// Questions that are answered by a choice: the model's band, or what happens to the patient next.
import { html, nothing } from "lit";
import type { Action, Result } from "../../../../wasm/src/index.ts";
import type { Session } from "../../calculator/session.ts";
import { segments } from "../../shared/segments.ts";
import { noSingleAnswer, reasonList, safeguardLine, verdictLine } from "./feedback.ts";
import type { Choice, Question } from "./question.ts";

interface Option {
  id: string;
  label: string;
}

interface Choices {
  kind: "band" | "action";
  prompt: string;
  options: Option[];
  expected: Option | undefined;
  /** As in "ADNEX gives". */
  source: string;
  why: (given: Option) => unknown;
}

function choiceQuestion({ lead }: Session, { value, choose }: Choice, choices: Choices): Question {
  const { kind, prompt, options, expected, source, why } = choices;
  // An edit may change the options, and an earlier answer is then none of them.
  const given = options.find(({ label }) => label === value);
  const mark = (hers: Option) => {
    const agrees = expected && hers === expected;
    const other = expected ? html`${source} <b>${expected.label}</b>.` : noSingleAnswer;
    return {
      answer: {
        kind,
        given: hers.id,
        given_text: hers.label,
        expected: expected?.id,
        expected_text: expected?.label,
        agrees,
        model: lead?.model,
      },
      feedback: html`${expected ? verdictLine(agrees ? "You agree" : "You differ", Boolean(agrees)) : nothing}
        <p>Your answer was <b>${hers.label}</b>. ${agrees ? nothing : other}</p>
        ${why(hers)}`,
    };
  };
  const labels = options.map(({ label }) => ({ value: label, label }));
  return {
    heading: "Your estimate",
    prompt,
    controls: html`<div class="choices" role="radiogroup" aria-labelledby="prompt">
      ${segments("estimate", labels, given?.label, choose)}
    </div>`,
    mark: given && (() => mark(given)),
  };
}

/** Each single change to the case that would have made her band the model's. */
function waysTo(session: Session, { model }: Result, band: string) {
  const { sheets, worst } = session.engine.assess(session.patient, { explain: [model] });
  const explained = sheets[worst]?.results.find((result) => result.model === model);
  const points = explained?.explanation?.tipping_points?.filter((one) => one.category === band);
  if (!points?.length) return nothing;
  return html`<p>Your answer would hold with ${points.length > 1 ? "any one of these" : "this"}:</p>
    <ul>
      ${points.map(({ finding, text }) => html`<li>${session.glossary.label(finding)}: <b>${text}</b></li>`)}
    </ul>`;
}

/** Nothing where the lead has a risk to estimate, or no bands. */
export function bandQuestion(session: Session, choice: Choice): Question | undefined {
  const { lead, glossary, question } = session;
  if (!lead || lead.risk !== undefined) return undefined;
  const { name, bands = [], population } = glossary.model(lead.model);
  const options: Option[] = bands.map(({ id, label }) => ({ id, label }));
  let expected = options.find(({ id }) => id === lead.category);
  if (lead.status === "not_applicable") {
    // No band is right, so the reasons why the model might not apply are offered too.
    const exclusions = [...(question?.exclusions ?? []), ...(population.exclusions ?? [])];
    const offer = (label = "The model does not apply") => {
      if (!options.some((one) => one.label === label)) options.push({ id: lead.status, label });
      return options.find((one) => one.label === label);
    };
    for (const { title } of exclusions) if (title) offer(title);
    expected = offer(lead.display.verdict);
  }
  if (options.length === 0) return undefined;
  const reasons = lead.explanation?.reasons ?? lead.problems?.map(({ message }) => message);
  return choiceQuestion(session, choice, {
    kind: "band",
    prompt: `What will ${name} give`,
    options,
    expected,
    source: `${name} gives`,
    why: (given) => [
      safeguardLine(session),
      reasonList(reasons),
      given === expected ? nothing : waysTo(session, lead, given.id),
    ],
  });
}

const actionLabels: Record<Action, string> = {
  none: "Nothing further",
  follow_up: "A planned test or scan",
  review: "A gynaecologist’s opinion",
  urgent: "Urgent referral, tests or senior review",
  emergency: "Emergency care now",
};

export function actionQuestion(session: Session, choice: Choice): Question {
  const { conclusion } = session;
  const options = Object.entries(actionLabels).map(([id, label]) => ({ id, label }));
  return choiceQuestion(session, choice, {
    kind: "action",
    prompt: "What does she need next",
    options,
    // An unsettled conclusion is only the least that she needs, and must not be taught as enough.
    expected: options.find(({ id }) => conclusion?.settled && id === conclusion.action),
    source: "The conclusion calls for",
    why: () => reasonList(conclusion?.display.reasons),
  });
}
