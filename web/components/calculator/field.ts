import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Field, Finding, Problem } from "../../../wasm/src/index.ts";
import { labelOf } from "../../../wasm/src/model-file.ts";
import { segments } from "../shared/segments.ts";
import type { Slot } from "./draft.ts";
import { drawing } from "./drawings.ts";
import type { FormState } from "./form-state.ts";

const yesOrNo = [
  { value: "no", label: "No" },
  { value: "yes", label: "Yes" },
];

const optionsOf = (finding: Finding) => (finding.type === "boolean" ? yesOrNo : finding.options);
const valueOf = (event: Event) => (event.target as HTMLInputElement).value;

function choiceControl(form: FormState, finding: Finding, field: Field) {
  const options = (optionsOf(finding) ?? []).map(({ value, label }) => ({
    value: String(value),
    label: html`${drawing(`${finding.id}.${value}`)}${label ?? value}`,
  }));
  const clear = (event: Event) => {
    (event.target as Element).parentElement?.querySelector("input")?.focus();
    form.set(finding, "");
  };
  return html`${segments(finding.id, options, field.entered && field.option, (value) => form.set(finding, value))}<button
      class="clear quiet"
      aria-label="${labelOf(finding)}: not recorded"
      aria-hidden=${!field.entered}
      title=${field.entered ? "Not recorded" : nothing}
      ?disabled=${!field.entered}
      @click=${clear}
    >
      ×
    </button>`;
}

/** The browser's own time zone, so that a change of the clocks between two samples is counted. */
function withOffset(local: string): string {
  const minutes = -new Date(local).getTimezoneOffset();
  const two = (part: number) => String(Math.floor(part)).padStart(2, "0");
  return `${local}${minutes < 0 ? "-" : "+"}${two(Math.abs(minutes) / 60)}:${two(Math.abs(minutes) % 60)}`;
}

const domId = ({ id, visit }: Slot) => (visit ? `${id}-${visit.at + 1}` : id);

/** The signs that a decimal keypad lacks. A keyboard has them, so Tab passes these by. */
function missingKeys(form: FormState, finding: Slot) {
  if (finding.of === "unit" || finding.units?.[0]?.name === "years") return nothing;
  const key = (sign: string, name: string, edit: (text: string) => string) =>
    html`<button
      tabindex="-1"
      aria-label=${name}
      @mousedown=${(event: Event) => event.preventDefault()}
      @click=${() => form.set(finding, edit(form.draft.text(finding)), true)}
    >
      ${sign}
    </button>`;
  const limit = (sign: string) => (text: string) =>
    (text.startsWith(sign) ? "" : sign) + text.replace(/^[<>]/, "");
  return html`<span class="keys"
    >${key("<", "Less than", limit("<"))}${key(">", "More than", limit(">"))}${finding.diameters ? key("x", "By", (text) => text.replace(/\d$/, "$&x")) : nothing}</span
  >`;
}

function timeControl(form: FormState, finding: Slot) {
  const now = () => {
    const local = new Date(Date.now() - 60_000 * new Date().getTimezoneOffset());
    form.set(finding, withOffset(local.toISOString().slice(0, 16)));
  };
  return html`<button aria-label="${labelOf(finding)}: now" @click=${now}>Now</button>`;
}

function typedControl(form: FormState, finding: Slot, field: Field) {
  const { units = [], type } = finding;
  const id = domId(finding);
  const text = form.draft.text(finding);
  const isTime = type === "time";
  const enter = (typed: string) =>
    form.set(finding, isTime && typed ? withOffset(typed) : typed, true);
  const hasOwnUnit = /[^\P{L}x]$/u.test(text.trim());
  const unit = hasOwnUnit ? undefined : (form.draft.units[finding.id] ?? units[0]?.name);
  const toggle = units.map(({ name }) => ({ value: name, label: name }));
  return html`<input
      id="${id}-input"
      data-typed=${finding.id}
      type=${isTime ? "datetime-local" : "text"}
      inputmode="decimal"
      enterkeyhint="done"
      autocomplete="off"
      spellcheck="false"
      placeholder=${(field.entered ? undefined : field.text?.replace(/[ %].*/, "")) ?? nothing}
      aria-describedby="${id}-unit ${id}-hint ${id}-notes"
      aria-invalid=${field.problems?.some(({ severity }) => severity === "error") ?? false}
      .value=${live(isTime ? text.slice(0, 16).replace(" ", "T") : text)}
      @input=${(event: Event) => enter(valueOf(event))}
      @keydown=${({ key }: KeyboardEvent) => key === "Enter" && form.finish()}
    />${isTime ? timeControl(form, finding) : missingKeys(form, finding)}<span
      id="${id}-unit"
      class="unit"
      ?hidden=${units.length > 1 || isTime}
      >${unit}</span
    >${
      units.length > 1
        ? html`<div role="radiogroup" aria-label="${labelOf(finding)}: unit">
            ${segments(`${id}-unit`, toggle, unit, (name) => form.setUnit(finding, name))}
          </div>`
        : nothing
    }`;
}

/** Says that a chosen unit applies to this patient only, and offers to make it the default. */
function standingUnit(form: FormState, finding: Finding) {
  const usual = finding.units?.[0]?.name;
  const standing = form.standingUnits[finding.id] ?? usual;
  const chosen = form.draft.units[finding.id] ?? usual;
  if (!form.setup.page || !usual || !chosen) return nothing;
  if (chosen !== standing) {
    return html`<p class="muted standing">
      In ${chosen} for this patient only.
      <button class="quiet" @click=${() => form.keepUnit(finding, chosen)}>
        Always use ${chosen}
      </button>
    </p>`;
  }
  return chosen === usual
    ? nothing
    : html`<p class="message standing"><b>In ${chosen}</b>, as this unit’s setting.</p>`;
}

const problemView = (
  form: FormState,
  finding: Finding,
  { severity, message, readings = [] }: Problem,
) =>
  html`<p class="message" data-level=${severity === "error" ? "high" : "intermediate"}>
    <b>${severity === "error" ? "Not accepted." : "Check."}</b>
    ${message.replace(`${labelOf(form.finding(finding.id))}: `, "")}
    ${form.isLocked(finding.id) ? nothing : readings.map((reading) => html`<button @click=${() => form.set(finding, reading)}>Use ${reading}</button>`)}
  </p>`;

/** A finding that is locked, implied or worked out: its value, with no control. */
export const statedField = (
  form: FormState,
  finding: Finding,
  { text, implied, problems = [] }: Field,
) =>
  html`<div class="stated" data-finding=${finding.id}>
    <span>${labelOf(finding)}</span>
    <span
      ><b>${text ?? "Not recorded"}</b
      >${implied ? html` <span class="muted">(${implied})</span>` : nothing}</span
    >
    ${problems.map((problem) => problemView(form, finding, problem))}
  </div>`;

export function askedField(form: FormState, finding: Slot, field: Field, extra?: TemplateResult) {
  const { hint } = finding;
  const id = domId(finding);
  const slider = form.setup.sliders.includes(id) ? form.setup.sliderControl : undefined;
  const options = slider ? undefined : optionsOf(finding);
  const wide =
    Boolean(slider) ||
    finding.type === "time" ||
    options?.some(({ label = "" }, at) => at > 1 || label.length > 5);
  const control = slider ?? (options ? choiceControl : typedControl);
  return html`<div
    class="field ${wide ? "wide" : hint ? "" : "plain"}"
    data-finding=${id}
    role=${options ? "radiogroup" : nothing}
    aria-labelledby=${options ? `${id}-label` : nothing}
    aria-describedby=${options ? `${id}-hint ${id}-notes` : nothing}
  >
    ${drawing(id)}
    <label id="${id}-label" for=${options ? nothing : `${id}-input`}>${labelOf(finding)}</label>
    <p id="${id}-hint" class="muted hint">${hint}</p>
    <div class="control">${control(form, finding, field)}</div>
    <div id="${id}-notes" class="notes" aria-live="polite">
      ${standingUnit(form, finding)}${
        field.implied
          ? html`<p class="muted">Taken as <b>${field.text}</b>: ${field.implied}.</p>`
          : nothing
      }${(field.problems ?? []).map((problem) => problemView(form, finding, problem))}
    </div>
    ${extra}
  </div>`;
}
