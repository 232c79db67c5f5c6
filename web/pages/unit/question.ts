// One question's settings, units and models.
import { html, nothing } from "lit";
import { messageOf } from "../../../wasm/src/error.ts";
import type { Finding, Question } from "../../../wasm/src/index.ts";
import { labelOf } from "../../../wasm/src/model-file.ts";
import { caseInUnit } from "../../../wasm/src/unit-file.ts";
import { isOnPage } from "../../../wasm/src/unit-profile.ts";
import {
  choose,
  labelled,
  type Options,
  textField,
  tick,
  toggled,
} from "../../components/workbench/controls.ts";
import type { Editor } from "./editor.ts";
import { refusalView, wordingView } from "./wording.ts";

function settingView(editor: Editor, question: Question, finding: Finding) {
  const { id, options, type, units, implied } = finding;
  const { engine, profile, refused } = editor;
  const set = (text: string) => {
    const { sheets } = engine.assess({ question: question.id, findings: { [id]: text } });
    const problems = sheets[0]?.fields.find((field) => field.id === id)?.problems ?? [];
    const refusal = problems.find(
      ({ severity, code }) => severity === "error" || code === "censored",
    )?.message;
    editor.change(({ findings }) => (findings[id] = text || undefined), {
      field: id,
      text,
      refusal,
    });
  };
  const value = refused.get(id)?.text ?? String(profile.findings[id] ?? "");
  const choices: Options | undefined =
    type === "boolean"
      ? [
          ["no", "No"],
          ["yes", "Yes"],
        ]
      : options?.map((one) => [String(one.value), one.label ?? ""]);
  if (choices) return choose(labelOf(finding), [["", "Not set"], ...choices], value, set);
  const label = `${labelOf(finding)} (${units?.[0]?.name ?? ""})`;
  const usual = implied ? `${implied[0]?.value ?? ""} by default` : "None";
  return html`<div class="field">
    ${labelled(label, textField(label, value, set, usual))}${refusalView(editor, id)}
  </div>`;
}

const unitView = (editor: Editor, finding: Finding) =>
  choose(
    `${labelOf(finding)} in`,
    finding.units?.map(({ name }) => name) ?? [],
    editor.profile.units[finding.id] ?? finding.units?.[0]?.name,
    (unit) => editor.change(({ units }) => (units[finding.id] = unit)),
  );

function modelsView(editor: Editor, question: Question) {
  const { engine, profile, kept } = editor;
  const fileOf = (id: string) => engine.describe(id).file;
  const mayLead = (id: string) => fileOf(id).evidence !== "illustrative";
  const used = profile.models[question.id] ?? question.models;
  const own = kept.filter((file) => isOnPage(file, question, profile)).map(({ id }) => id);
  const field = `${question.id} models`;

  const use = (id: string, isUsed: boolean) => {
    const chosen = question.models.filter((one) => toggled(used, id, isUsed).includes(one));
    const refusal = chosen.some(mayLead) ? undefined : "Keep at least one published model.";
    editor.change(
      ({ models, leads }) => {
        models[question.id] = chosen.length < question.models.length ? chosen : undefined;
        if (!isUsed && leads[question.id] === id) leads[question.id] = undefined;
      },
      { field, text: "", refusal },
    );
  };
  const lead = (id: string) => {
    let refusal: string | undefined;
    try {
      engine.assess({
        ...caseInUnit(engine, { question: question.id }, profile, kept),
        lead: id || undefined,
      });
    } catch (error) {
      refusal = messageOf(error);
    }
    editor.change(({ leads }) => (leads[question.id] = id || undefined), {
      field,
      text: "",
      refusal,
    });
  };
  const leads = [...used, ...own]
    .filter(mayLead)
    .map((id): [string, string] => [id, fileOf(id).name]);
  if (question.models.length + own.length < 2) return nothing;
  return html`<fieldset class="ticks">
      <legend>The models that this unit uses. The safeguards hold whichever they are.</legend>
      ${question.models.map((id) => tick(fileOf(id).name, used.includes(id), (isUsed) => use(id, isUsed)))}
    </fieldset>
    <div class="fields">
      ${choose("The model that leads", [["", "The usual one"], ...leads], profile.leads[question.id], lead)}
    </div>
    ${refusalView(editor, field)}`;
}

export function questionView(editor: Editor, question: Question) {
  const findings = question.sections
    .filter(({ kind }) => kind !== "network")
    .flatMap((section) => section.findings)
    .flatMap((id) => editor.engine.catalogue.findings.find((finding) => finding.id === id) ?? []);
  return html`<section class="panel" aria-label=${question.title}>
    <h2>${question.title}</h2>
    <div class="fields">
      ${findings.filter(({ of }) => of === "unit").map((finding) => settingView(editor, question, finding))}
      ${findings.filter(({ units = [] }) => units.length > 1).map((finding) => unitView(editor, finding))}
    </div>
    ${modelsView(editor, question)} ${wordingView(editor, question)}
  </section>`;
}
