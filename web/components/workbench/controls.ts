import { html, nothing, render, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { count } from "../../../wasm/src/workbench/report/format.ts";

export type Options = (string | [value: string, label: string])[];

/** The value of an "unset" option: a control character that no header or cell can contain. */
export const unset = "\x1f";

export const rowsText = (rows: number) => `${count(rows)} ${rows === 1 ? "row" : "rows"}`;

/** A copy of the record with `id` set to `value`, or with `id` removed if `value` is undefined. */
export const withEntry = <T>(all: Record<string, T> | undefined, id: string, value?: T) =>
  Object.fromEntries([
    ...Object.entries(all ?? {}).filter(([key]) => key !== id),
    ...(value === undefined ? [] : [[id, value]]),
  ]) as Record<string, T>;

const valueOf = (event: Event) => (event.target as HTMLInputElement).value;

/** `label` is for screen readers; wrap it in `labelled` to show one. */
export function select(
  label: string,
  options: Options,
  chosen: string | undefined,
  pick: (value: string) => void,
) {
  return html`<select aria-label=${label} @change=${(event: Event) => pick(valueOf(event))}>
    ${options.map((option) => {
      const [value, text] = typeof option === "string" ? [option, option] : option;
      return html`<option value=${value} .selected=${live(value === (chosen ?? ""))}>
        ${text}
      </option>`;
    })}
  </select>`;
}

export const labelled = (label: string, control: TemplateResult) =>
  html`<label class="field"><span>${label}</span>${control}</label>`;

export const choose = (...given: Parameters<typeof select>) => labelled(given[0], select(...given));

export const textField = (
  label: string,
  value: string | undefined,
  enter: (text: string) => void,
  placeholder?: string,
) =>
  html`<input
    type="text"
    autocomplete="off"
    aria-label=${label}
    placeholder=${placeholder ?? nothing}
    .value=${value ?? ""}
    @change=${(event: Event) => enter(valueOf(event).trim())}
  />`;

/**
 * A setting, shown multiplied by `scale`. Text that is no number goes on as text, so that the core
 * refuses it by name and it is never taken for "not set".
 */
export function numberField(
  label: string,
  value: number | undefined,
  enter: (value?: number) => void,
  scale = 1,
  placeholder?: string,
) {
  const shown = numberText(value, scale);
  return labelled(
    label,
    textField(label, shown, (text) => enter(text ? numberOf(text, scale) : undefined), placeholder),
  );
}

export const numberText = (value: number | string | undefined, scale = 1) =>
  typeof value === "number" ? String(Number((value * scale).toPrecision(12))) : value;

export function numberOf(text: string, scale = 1): number {
  // Refuse "1,250": its comma could be a decimal mark or a thousands separator.
  const number = /^[1-9]\d{0,2},\d{3}$/.test(text)
    ? NaN
    : Number(text.replace(",", ".").replace(scale === 100 ? /(?<=\d) ?%$/ : "", ""));
  return Number.isFinite(number)
    ? Number((number / scale).toPrecision(12))
    : (text as unknown as number);
}

/**
 * The numbers of a list that is parted by semicolons, spaces or commas. A lone comma is a decimal
 * mark in "7,5", which does not rise, and parts "10,50"; "2,5" could be either, and stays as text.
 */
function numbersOf(text: string, scale: number): number[] {
  const [, whole, after = ""] = /^([1-9]\d*),([1-9]\d*)$/.exec(text) ?? [];
  const rises = Number(after) > Number(whole);
  if (rises && !(after.endsWith("0") && after.length === 2)) return [text as unknown as number];
  const separator = rises ? /,/ : /,?[;\s]+/;
  return text
    .split(separator)
    .flatMap((part) => (/,.*,|[.].*,|,.*[.]/.test(part) ? part.split(",") : [part]))
    .filter(Boolean)
    .map((part) => numberOf(part, scale));
}

/** A list of settings, as `numberField` has one. */
export function numbersField(
  label: string,
  value: number | number[] | undefined,
  enter: (values?: number[]) => void,
  scale = 1,
  placeholder?: string,
) {
  const values = [value ?? []].flat();
  const shown = values.map((one) => numberText(one, scale)).join("; ");
  const input = textField(
    label,
    shown,
    (text) => enter(text ? numbersOf(text, scale) : undefined),
    placeholder,
  );
  const doubt = values.some((one) => typeof one === "string") && /^\d+,\d+$/.test(shown);
  return labelled(
    label,
    html`${input}${doubt ? html`<small class="verdict" data-level="intermediate">Write ${shown.replace(",", ".")} for one number, or ${shown.replace(",", "; ")} for two.</small>` : nothing}`,
  );
}

export const tick = (
  label: string,
  checked: boolean | undefined,
  change: (checked: boolean) => void,
) =>
  html`<label class="check"
    ><input
      type="checkbox"
      .checked=${live(checked ?? false)}
      @change=${(event: Event) => change((event.target as HTMLInputElement).checked)}
    />${label}</label
  >`;

export const toggled = <T>(list: T[] | undefined, item: T, present: boolean) => [
  ...(list ?? []).filter((other) => other !== item),
  ...(present ? [item] : []),
];

/** It takes any file: iOS greys out those whose endings it does not know, and the bytes decide. */
export function fileButton(
  label: string,
  open: (file: File, ...more: File[]) => unknown,
  primary = false,
  multiple = false,
) {
  const chosen = (event: Event) => {
    const input = event.target as HTMLInputElement;
    const [file, ...more] = input.files ?? [];
    if (file) open(file, ...more);
    input.value = "";
  };
  return html`<label class="button ${primary ? "primary" : ""}"
    >${label}<input class="unseen" type="file" ?multiple=${multiple} @change=${chosen}
  /></label>`;
}

/** A collapsed section whose content is rendered only once it is opened. */
export function folded(summary: string, content: () => unknown) {
  const fill = (event: Event) => {
    const details = event.target as HTMLDetailsElement;
    render(details.open ? content() : nothing, details.lastElementChild as HTMLElement);
  };
  return html`<details @toggle=${fill}>
    <summary>${summary}</summary>
    <div></div>
  </details>`;
}
