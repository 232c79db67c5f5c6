// The form fields that the options' schemas give.
import type { TableSource } from "./table-source.ts";
import {
  optionAt,
  applies,
  isNumeric,
  type OptionSchema,
  optionsIn,
  valueInForce,
} from "gynrisk/workbench";
import {
  choose,
  labelled,
  numberField,
  numbersField,
  numberText,
  type Options,
  textField,
  tick,
} from "./controls.ts";

type Enter = (value: unknown) => void;
type Field = OptionSchema & { isRequired?: boolean };

function choices(option: Field): Options {
  const labels = option["x-labels"] ?? [];
  const words: Options = option.enum?.map((word, at) => [word, labels[at] ?? word]) ?? [];
  if (option.isRequired || option.default !== undefined) return words;
  return [["", option["x-unset"] ?? "None"], ...words];
}

/** The field for one option, or nothing if it needs a custom view. `usual` is its default value. */
function optionField(
  option: Field,
  value: unknown,
  usual: unknown,
  enter: Enter,
  columns: Options,
) {
  const { title = "", "x-percent": inPercent } = option;
  const [label, scale] = inPercent ? [`${title}, %`, 100] : [title, 1];
  const defaults = [usual ?? []].flat() as (number | string)[];
  const hint = defaults.map((one) => numberText(one, scale)).join("; ") || option["x-unset"];
  const enterText = (text: string) => enter(text || undefined);
  if (option.type === "boolean") return tick(label, Boolean(value ?? usual), enter);
  if (option.enum) return choose(label, choices(option), (value ?? usual) as string, enterText);
  if (option["x-column"]) return choose(label, columns, value as string, enterText);
  if (option.type === "string")
    return labelled(label, textField(label, value as string, enterText, hint));
  if (isNumeric(option)) return numberField(label, value as number, enter, scale, hint);
  if (!isNumeric(option.items)) return undefined;

  return numbersField(`${label} (as 10; 50)`, value as number[], enter, scale, hint);
}

export interface FieldChoices<Given> {
  /** The options with this `x-group`; by default those with none. */
  group?: string;
  /** Only this option, whatever its group. */
  only?: keyof Given;
  /** What an `x-column` offers. */
  columns?: Options;
  /** A view to show in place of an option's plain field, given its label. */
  own?: Partial<Record<keyof Given, (label: string) => unknown>>;
}

/** A field for each option that applies, in the schema's order. */
export function optionFields<Given extends object>(
  schema: OptionSchema,
  given: Given,
  set: (edit: Partial<Given>) => void,
  { group, only, columns = [], own }: FieldChoices<Given> = {},
) {
  return Object.entries(optionsIn(schema))
    .filter(([key, option]) => (only ? key === only : option["x-group"] === group))
    .filter(([key]) => applies(schema, key, given))
    .map(([key, option]) => {
      const usual = valueInForce(schema, key, { ...given, [key]: undefined });
      const enter: Enter = (value) => set({ [key]: value } as Partial<Given>);
      const field = { ...option, isRequired: schema.required?.includes(key) };
      return (
        own?.[key as keyof Given]?.(option.title ?? "") ??
        optionField(field, given[key as keyof Given], usual, enter, columns)
      );
    });
}

export const seedField = (source: TableSource) =>
  optionFields(optionAt(""), source.recipe, (edit) => source.change(edit), { only: "seed" });
