// The form's controls, each tied to one member of an entry in the definition.
import type { Definition } from "gynrisk/workbench";
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { choose, labelled, type Options } from "../../../components/workbench/controls.ts";
import type { Editor } from "./editor.ts";

type TextKey<Entry> = {
  [Key in keyof Entry]-?: NonNullable<Entry[Key]> extends string ? Key : never;
}[keyof Entry];

export interface Look {
  /** By default it fits a number. */
  size?: "words" | "sentence";
  placeholder?: string;
}

/** Unlike a setting's field, it takes every key, since a reload would lose what is not stored. */
export const typedField = (
  editor: Editor,
  label: string,
  value: string | undefined,
  enter: (text: string) => unknown,
  { size, placeholder }: Look = {},
) =>
  labelled(
    label,
    html`<input
      type="text"
      class=${size ?? "figure"}
      autocomplete="off"
      autocapitalize=${size ? nothing : "off"}
      placeholder=${placeholder ?? nothing}
      .value=${live(value ?? "")}
      @input=${(event: Event) => editor.type(() => enter((event.target as HTMLInputElement).value))}
    />`,
  );

export function textOf<Entry extends object>(
  editor: Editor,
  label: string,
  entry: Entry,
  key: TextKey<Entry>,
  look?: Look,
) {
  const enter = (text: string) => Object.assign(entry, { [key]: text || undefined });
  return typedField(editor, label, entry[key] as string | undefined, enter, look);
}

export const choiceOf = <Entry extends object>(
  editor: Editor,
  label: string,
  entry: Entry,
  key: TextKey<Entry>,
  options: Options,
) =>
  choose(label, options, entry[key] as string | undefined, (value) =>
    editor.change(() => Object.assign(entry, { [key]: value || undefined })),
  );

/** The list with one place set, and no gap before it. */
export const withText = (list: string[] | undefined, at: number, text: string) =>
  Array.from({ length: Math.max(at + 1, list?.length ?? 0) }, (_, place) =>
    place === at ? text : (list?.[place] ?? ""),
  );

/** What the core says of one entry of a part, or with no `at`, of the part itself. */
export const problemsOf = ({ made }: Editor, part: keyof Definition, at?: number) =>
  made?.problems.filter((problem) => problem.part === part && problem.at === at) ?? [];

export const problemsView = (editor: Editor, part: keyof Definition, at?: number) =>
  problemsOf(editor, part, at).map(
    ({ severity, message }) =>
      html`<p
        class="message"
        data-level=${severity === "error" ? "high" : "intermediate"}
        ?data-fault=${severity === "error"}
      >
        ${message}
      </p>`,
  );

/** Adds an entry, and puts the focus in it. */
export function addButton(editor: Editor, label: string, add: () => unknown) {
  const click = async (event: Event) => {
    const list = (event.target as Element).closest(".entries");
    editor.change(add);
    await editor.page.updateComplete;
    const entries = list?.querySelectorAll(":scope > .entry") ?? [];
    [...entries].at(-1)?.querySelector<HTMLElement>("input, select")?.focus();
  };
  return html`<button @click=${click}>${label}</button>`;
}

export function removeButton(editor: Editor, name: string, remove: () => unknown) {
  const click = (event: MouseEvent) => {
    // The next entry moves under the pointer, and a double tap would take that too.
    if (event.detail < 2) editor.remove(`${name} is removed.`, remove);
  };
  return html`<button class="quiet remove" aria-label="Remove: ${name}" @click=${click}>
    Remove
  </button>`;
}

export const entryView = (name: string, content: unknown) =>
  html`<div class="entry" role="group" aria-label=${name}>${content}</div>`;
