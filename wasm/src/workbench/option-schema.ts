// What the schemas in core/api/schemas/options say of an option, for flags, forms and the manual.
// The core alone checks the options and fills in their defaults.
import { recipeSchema } from "../generated/schemas.ts";
import type { Condition, OptionSchema } from "./option-keywords.ts";

export {
  developmentSizeSchema,
  extractionSchema,
  growSchema,
  recalibrateSchema,
  validationSizeSchema,
} from "../generated/schemas.ts";

export type { OptionSchema };
export type OptionValues = Record<string, unknown>;

/** The options of an object, or of each entry of a list. */
export const optionsIn = (schema: OptionSchema) => (schema.items ?? schema).properties ?? {};

/** The option of a recipe at a path such as `develop.folds`. The empty path is the recipe. */
export const optionAt = (path: string): OptionSchema =>
  path
    .split(".")
    .filter(Boolean)
    .reduce((schema, key) => optionsIn(schema)[key] ?? {}, recipeSchema);

export const isNumeric = ({ type }: OptionSchema = {}) => type === "number" || type === "integer";

/** The value that the core will use for one of these options, given the others. */
export function valueInForce(schema: OptionSchema, key: string, given: object): unknown {
  const option = optionsIn(schema)[key];
  const special = Object.entries(option?.["x-default-by"] ?? {}).map(
    ([other, defaults]) => defaults[String(valueInForce(schema, other, given))],
  );
  return (
    (given as OptionValues)[key] ?? special.find((one) => one !== undefined) ?? option?.default
  );
}

/** Whether the option has any effect, given the others. */
export function applies(schema: OptionSchema, key: string, given: object): boolean {
  const meets = (condition: Condition) =>
    Object.entries(condition).every(([other, wanted]) => {
      const value = valueInForce(schema, other, given);
      return wanted === true ? value !== undefined : wanted.includes(String(value));
    });
  const { "x-when": when = {}, "x-unless": unless } = optionsIn(schema)[key] ?? {};
  return meets(when) && !(unless && meets(unless));
}

/** As in "2 to 20". Empty where there is no limit worth saying. */
export function rangeText(option: OptionSchema): string {
  const { minimum, maximum, exclusiveMinimum, exclusiveMaximum } = option.items ?? option;
  const limits =
    minimum !== undefined && maximum !== undefined
      ? [maximum < Number.MAX_SAFE_INTEGER ? `${minimum} to ${maximum}` : `${minimum} or more`]
      : Object.entries({
          from: minimum,
          above: exclusiveMinimum,
          "up to": maximum,
          below: exclusiveMaximum,
        }).flatMap(([words, limit]) => (limit === undefined ? [] : `${words} ${limit}`));
  return [...limits, ...(option.maxItems ? [`${option.maxItems} at most`] : [])].join(", ");
}

/** As in "200; 0 with lasso or li". Empty where there is none worth saying. */
export function defaultText(option: OptionSchema): string {
  const cases = Object.values(option["x-default-by"] ?? {}).flatMap((by) => Object.entries(by));
  const special = [...new Set(cases.map(([, value]) => value))].map((value) => {
    const names = cases.filter(([, other]) => other === value).map(([name]) => name);
    return `${value} with ${names.join(" or ")}`;
  });
  const usual = option.default === false ? undefined : (option.default ?? option["x-unset"]);
  return [...(usual === undefined ? [] : [[usual].flat().join(", ")]), ...special].join("; ");
}
