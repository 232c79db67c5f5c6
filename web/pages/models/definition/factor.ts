// What a term's number multiplies, or what an exclusion tests.
import type { DefinitionFactor, DefinableFinding } from "gynrisk/workbench";
import { html, nothing } from "lit";
import { choose, type Options, tick, unset } from "../../../components/workbench/controls.ts";
import type { Editor } from "./editor.ts";
import { choiceOf, textOf, typedField } from "./fields.ts";

const [newFinding, ownFormula] = [`${unset}new`, `${unset}formula`];

const comparisons: Options = [
  [">", "Over"],
  [">=", "At least"],
  ["<", "Under"],
  ["<=", "At most"],
  ["is", "Equal to"],
];
const transforms: Options = [
  ["", "None"],
  ["ln", "Natural log"],
  ["log2", "Log to base 2"],
  ["log10", "Log to base 10"],
  ["sqrt", "Square root"],
];
const ofValue = ["cap", "plus", "transform", "centre", "per", "power"] as const;
const ofCut = ["comparison", "value", "upper", "upper_included"] as const;

function clear(factor: DefinitionFactor, keys: readonly (keyof DefinitionFactor)[]) {
  for (const key of keys) factor[key] = undefined;
}

export const makePlain = (factor: DefinitionFactor) =>
  clear(factor, [...ofValue, ...ofCut, "unit"]);

const isNumber = (finding?: DefinableFinding) =>
  finding?.type !== "boolean" && finding?.type !== "choice";

/** `label` names a new finding, if one is made. */
export function findingChoice(editor: Editor, factor: DefinitionFactor, label?: string) {
  const { definition, made } = editor;
  const builtIn = (made?.findings ?? []).filter(({ own }) => !own);
  const options: Options = [
    ["", "Choose…"],
    [newFinding, "A new finding…"],
    [ownFormula, "A formula…"],
    ...(definition.findings ?? []).map(({ key, label: name }): [string, string] => [
      key,
      `New: ${name ?? "unnamed"}`,
    ]),
    ...builtIn
      .toSorted((a, b) => a.label.localeCompare(b.label))
      .map(({ key, label: name }): [string, string] => [key, name]),
  ];
  const pick = (key: string) =>
    editor.change(() => {
      const [before, next] = [editor.finding(factor.finding), editor.finding(key)];
      // What the paper did to a number still holds when it is matched to another finding.
      if (!isNumber(next)) clear(factor, ofValue);
      if (!isNumber(next) || !isNumber(before)) clear(factor, ofCut);
      const unit = factor.unit ?? (before?.own && before.units?.[0]);
      factor.unit = next?.units?.find((name) => name.toLowerCase() === unit?.toLowerCase());
      factor.formula = key === ownFormula ? (before?.id ?? "") : undefined;
      factor.finding =
        key === newFinding ? editor.addFinding(label) : key === ownFormula ? undefined : key;
      if (before?.own && !editor.isUsed(before.key))
        definition.findings = definition.findings?.filter((own) => own.key !== before.key);
    });
  return choose(
    "Finding",
    options,
    factor.formula === undefined ? factor.finding : ownFormula,
    pick,
  );
}

function optionChoice(
  editor: Editor,
  factor: DefinitionFactor,
  { type, options = [] }: DefinableFinding,
) {
  const pick = (value: string) =>
    editor.change(() => Object.assign(factor, { comparison: "is", value }));
  const chosen = options.find((one) => one.toLowerCase() === factor.value?.toLowerCase());
  const all: Options = type === "boolean" ? ["Yes", "No"] : [["", "Choose…"], ...options];
  return choose("When it is", all, chosen ?? (type === "boolean" ? "Yes" : ""), pick);
}

const cutFields = (editor: Editor, factor: DefinitionFactor) =>
  html`${textOf(editor, factor.comparison === "is" ? "Value" : "Cut point", factor, "value")}
  ${factor.comparison?.startsWith(">") ? textOf(editor, "And under", factor, "upper", { placeholder: "No limit" }) : nothing}
  ${factor.upper && factor.comparison?.startsWith(">") ? tick("Or equal to it", factor.upper_included, (on) => editor.change(() => (factor.upper_included = on))) : nothing}`;

const valueFields = (editor: Editor, factor: DefinitionFactor) =>
  html`${textOf(editor, "Cap at", factor, "cap")} ${textOf(editor, "Then add", factor, "plus")}
  ${choiceOf(editor, "Then take", factor, "transform", factor.transform === "log" ? [["log", "Which log?"], ...transforms] : transforms)}
  ${textOf(editor, "Centre on", factor, "centre")} ${textOf(editor, "Divide by", factor, "per")}
  ${textOf(editor, "To the power", factor, "power")}`;

/** All that can be said of a factor, beside its finding. A `test` cannot be a plain value. */
export function factorFields(editor: Editor, factor: DefinitionFactor, test = false) {
  if (factor.formula !== undefined) {
    const look = { size: "sentence", placeholder: "(hcg_0h + hcg_48h) / 2" } as const;
    return html`${typedField(editor, "Formula", factor.formula, (text) => (factor.formula = text), look)}${numberFields(editor, factor, test)}`;
  }
  const finding = editor.finding(factor.finding);
  if (!finding) return nothing;
  if (!isNumber(finding)) return optionChoice(editor, factor, finding);
  const { units = [] } = finding;
  const pick = (unit: string) => editor.change(() => (factor.unit = unit));
  return html`${units.length > 0 ? choose("The paper’s unit", units, factor.unit ?? units[0], pick) : nothing}
  ${numberFields(editor, factor, test)}`;
}

function numberFields(editor: Editor, factor: DefinitionFactor, test: boolean) {
  const pick = (comparison: string) =>
    editor.change(() => {
      clear(factor, comparison ? ofValue : ofCut);
      Object.assign(factor, { comparison: comparison || undefined });
    });
  return html`${choose(test ? "When it is" : "Taken as", [["", test ? "Choose…" : "Its value"], ...comparisons], factor.comparison, pick)}
  ${factor.comparison ? cutFields(editor, factor) : test ? nothing : valueFields(editor, factor)}`;
}
