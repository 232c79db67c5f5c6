// A command's flags: those that the options' schemas give, and their help.
import {
  defaultText,
  isNumeric,
  optionAt,
  type OptionSchema,
  optionsIn,
  type OptionValues,
  rangeText,
} from "../src/workbench/option-schema.ts";
import type { OptionError } from "../src/workbench/workers/messages.ts";
import { type Flag, grouped, pairs, split, UsageError } from "./command.ts";

/** An option's flag, without its dashes. */
export function flagName(key: string, option: OptionSchema): string | undefined {
  const { "x-flag": flag = key.replaceAll("_", "-"), "x-section": isSection } = option;
  return flag === false || isSection ? undefined : flag;
}

const flagged = (schema: OptionSchema) =>
  Object.entries(optionsIn(schema)).flatMap(([key, option]) => {
    const name = flagName(key, option);
    return name ? [{ key, name, option }] : [];
  });

function placeholder(option: OptionSchema): string {
  if (option["x-column"]) return "HEADER";
  if (isNumeric(option.items)) return "N,N";
  return option["x-value"] ?? option.enum?.join("|") ?? (isNumeric(option) ? "N" : "TEXT");
}

function helpOf(option: OptionSchema): string {
  const [range, usual] = [rangeText(option), defaultText(option)];
  const meaning = `${option.description?.replaceAll("`", "") ?? ""}${range && ` (${range})`}.`;
  return usual ? `${meaning} Default: ${usual}.` : meaning;
}

function flagOf(option: OptionSchema): Flag {
  const help = helpOf(option);
  if (option.type === "boolean") return { type: "boolean", help };
  const multiple = Boolean(option.items ?? option.additionalProperties);
  const more = option.items && !isNumeric(option.items) ? " Repeat it for more." : "";
  return { type: "string", multiple, value: placeholder(option), help: help + more };
}

/** Options are found by their path in a recipe, or given as their schema. */
type Options = string | OptionSchema;
const schemaOf = (options: Options) => (typeof options === "string" ? optionAt(options) : options);

export const flagsAt = (options: Options): Record<string, Flag> =>
  Object.fromEntries(flagged(schemaOf(options)).map(({ name, option }) => [name, flagOf(option)]));

/** The flags of the entries of a list, each of which names its entry: `--cap HEADER=N`. */
export const entryFlagsAt = (path: string, entry: string): Record<string, Flag> =>
  Object.fromEntries(
    Object.entries(flagsAt(path)).map(([name, { value, help }]) => [
      name,
      { type: "string", multiple: true, value: value ? `${entry}=${value}` : entry, help },
    ]),
  );

/** Whatever was given after a flag. */
export const textsOf = (values: OptionValues, flag: string) =>
  [values[flag] ?? []].flat() as string[];

/** Text that is no number goes on as text, for the core to refuse. */
function valueOf(option: OptionSchema, texts: string[], names?: string[]): unknown {
  const { items, additionalProperties: entry } = option;
  if (entry) {
    const entries = Object.entries(pairs(texts, names));
    return Object.fromEntries(entries.map(([name, text]) => [name, valueOf(entry, [text])]));
  }
  if (items?.items) return texts.map((text) => split(text, names));
  if (items)
    return (isNumeric(items) ? texts.join().split(",") : texts).map((one) => valueOf(items, [one]));
  const [text = ""] = texts;
  return isNumeric(option) && text.trim() && Number.isFinite(Number(text)) ? Number(text) : text;
}

/** An object has no general form as a flag, so its command reads it. */
const holdsObjects = (option: OptionSchema) =>
  (option.items ?? option.additionalProperties ?? option).type === "object";

/** The options that flags have set. `names` are those that may hold an `=`. */
export function optionsFrom(
  options: Options,
  values: OptionValues,
  names?: string[],
): OptionValues {
  return Object.fromEntries(
    flagged(schemaOf(options))
      .filter(({ name, option }) => values[name] !== undefined && !holdsObjects(option))
      .map(({ key, name, option }) => [
        key,
        option.type === "boolean" || valueOf(option, textsOf(values, name), names),
      ]),
  );
}

/** Sets what flags say of a list's entries. `entryNamed` refuses a name that is none of them. */
export function setEntryOptions(
  path: string,
  values: OptionValues,
  names: string[],
  entryNamed: (name: string) => object,
): void {
  for (const { key, name: flag, option } of flagged(optionAt(path))) {
    const given = textsOf(values, flag);
    if (option.type === "boolean") {
      for (const name of given) Object.assign(entryNamed(name), { [key]: true });
      continue;
    }
    for (const [name, texts] of grouped(given, names)) {
      if (texts.length > 1 && !option.items)
        throw new UsageError(`--${flag} is given twice for “${name}”.`);
      Object.assign(entryNamed(name), { [key]: valueOf(option, texts) });
    }
  }
}

/** Names the option by its flag, unless its value came from a recipe. */
export function refusalText({ option, rule, message }: OptionError, args: string[]): string {
  const isGiven = (flag: string) => args.some((arg) => arg.split("=")[0] === `--${flag}`);
  const schema = optionAt(option.replace(/^protocol\b/, "validate.protocol"));
  const flag = flagName(option.split(".").at(-1) ?? "", schema);
  if (isGiven("protocol") && option.includes("protocol")) return `In the protocol, ${message}`;
  if (isGiven("recipe") && !(flag && isGiven(flag))) return `In the recipe, ${message}`;
  return flag ? `--${flag} ${rule}.` : message;
}
