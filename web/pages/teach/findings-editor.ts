// A case's models and findings, entered in the calculator itself, and what students may change.
import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import type { Findings } from "../../../wasm/src/index.ts";
import type { GynRisk } from "../../components/calculator/gyn-risk.ts";
import type { Session } from "../../components/calculator/session.ts";
import { presetOf } from "../../components/teaching/sets/case-element.ts";
import type { TeachingCase } from "../../components/teaching/sets/case-set.ts";
import { withUnits } from "../../components/teaching/with-units.ts";
import { choose, type Options, tick, toggled } from "../../components/workbench/controls.ts";
import type { SetDraft } from "./set-draft.ts";

export const hasMass = ({ question }: Session) =>
  Boolean(question?.sections.some(({ kind }) => kind === "mass"));

function modelTicks(draft: SetDraft, one: TeachingCase, { question, glossary, offered }: Session) {
  if (one.model_file || !question || question.models.length < 2) return nothing;
  const change = (id: string) => (isTicked: boolean) => {
    const wanted = toggled(offered, id, isTicked);
    if (wanted.length > 0) one.models = question.models.filter((model) => wanted.includes(model));
    draft.changed();
  };
  return html`<fieldset class="ticks">
    <legend>Models</legend>
    ${question.models.map((id) => tick(glossary.model(id).name, offered.includes(id), change(id)))}
  </fieldset>`;
}

/** By case, the second mass that was last taken away, which comes back with the tick. */
const secondMasses = new WeakMap<TeachingCase, Findings>();

function secondMassTick(draft: SetDraft, one: TeachingCase, session: Session) {
  const hasTwo = one.masses?.length === 2;
  if (!hasTwo && (!hasMass(session) || one.ask === "description")) return nothing;
  const change = (isTicked: boolean) => {
    const [first, second] = one.masses ?? [];
    if (second) secondMasses.set(one, second);
    const entries = Object.entries({ ...one.findings, ...first });
    const part = (ofMass: boolean): Findings =>
      Object.fromEntries(entries.filter(([id]) => (session.finding(id).of === "mass") === ofMass));
    one.findings = isTicked ? part(false) : Object.fromEntries(entries);
    one.masses = isTicked ? [part(true), secondMasses.get(one) ?? {}] : undefined;
    if (isTicked) draft.changed();
    else draft.removed("Mass 2", () => change(true));
  };
  return tick("She has two masses", hasTwo, change);
}

function freedomView(draft: SetDraft, one: TeachingCase, session: Session) {
  const { unlocked = [], sliders = [] } = one;
  const free = [...unlocked, ...sliders];
  const inForm = session.sheets
    .flatMap(({ fields }) => fields)
    .filter(({ id, asked, entered }) => asked && (entered ?? session.finding(id).of !== "unit"));
  // One that has left the form since it was freed can still be locked again.
  const ids = [...new Set([...inForm.map(({ id }) => id), ...free])];
  const chooser = (id: string) => {
    const { options, type } = session.finding(id);
    const canSlide = !options && type !== "boolean" && type !== "time";
    const ways: Options = [
      ["", "Locked"],
      ["unlocked", "Can be changed"],
    ];
    if (canSlide) ways.push(["slider", "A slider"]);
    const way = sliders.includes(id) ? "slider" : unlocked.includes(id) ? "unlocked" : "";
    return choose(session.glossary.label(id), ways, way, (chosen) => {
      one.unlocked = toggled(unlocked, id, chosen === "unlocked");
      one.sliders = toggled(sliders, id, chosen === "slider");
      draft.changed();
    });
  };
  return html`<details>
    <summary>
      What students may change: ${free.map(session.glossary.label).join(", ") || "nothing"}
    </summary>
    <div class="fields">${ids.map(chooser)}</div>
  </details>`;
}

export function findingsEditor(draft: SetDraft, one: TeachingCase, session: Session | undefined) {
  const edited = ({ target }: Event) => {
    const entered = (target as GynRisk).session?.draft;
    if (!entered) return;
    const findings = withUnits(entered.findings, entered.units);
    const masses = entered.masses.map((mass) => withUnits(mass, entered.units));
    if (
      JSON.stringify([findings, masses]) === JSON.stringify([one.findings ?? {}, one.masses ?? []])
    )
      return;
    Object.assign(one, { findings, masses: masses.length > 0 ? masses : undefined });
    draft.changed();
  };
  const models = one.models?.join(" ");
  // Asking for the action gives the form every finding that the conclusion reads.
  return html`${session && [modelTicks(draft, one, session), secondMassTick(draft, one, session)]}
    <gyn-risk
      ask="action"
      .question=${one.question}
      .models=${models}
      .modelFile=${guard([one], () => one.model_file)}
      .case=${guard([models, one.masses?.length], () => presetOf(one))}
      @gyn-risk-result=${edited}
    ></gyn-risk>
    ${session && freedomView(draft, one, session)}`;
}
