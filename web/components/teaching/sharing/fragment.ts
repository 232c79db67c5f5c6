// The element that an address's fragment describes: a lesson, or a case set.
import "../../calculator/gyn-risk.ts";
import { paragraphs } from "../paragraphs.ts";
import { unpack } from "./packing.ts";
import { attributeNames, slotNames } from "./snippets.ts";

function lessonElement(valueOf: (name: string) => unknown): HTMLElement {
  const element = document.createElement("gyn-risk");
  for (const name of attributeNames) {
    const value = valueOf(name);
    if (typeof value === "string") element.setAttribute(name, value);
  }
  for (const slot of slotNames) {
    const text = valueOf(slot);
    for (const textContent of typeof text === "string" ? paragraphs(text) : [])
      element.append(Object.assign(document.createElement("p"), { slot, textContent }));
  }
  return element;
}

export async function setElement(given: { set: string } | { src: string }): Promise<HTMLElement> {
  const { GynCases } = await import("../sets/gyn-cases.ts");
  return Object.assign(new GynCases(), given);
}

export async function elementOf(fragment: URLSearchParams): Promise<HTMLElement> {
  const [cases, file, packed] = ["cases", "file", "lesson"].map((name) => fragment.get(name));
  if (cases) return setElement({ set: await unpack(cases) });
  if (file) {
    if (new URL(file, location.href).origin !== location.origin)
      throw new Error("This case set is on another site, and gynrisk’s pages contact none.");
    return setElement({ src: file });
  }
  if (!packed) return lessonElement((name) => fragment.get(name));
  const lesson = (JSON.parse(await unpack(packed)) ?? {}) as Record<string, unknown>;
  if (lesson.format !== 1) throw new Error("This link needs a newer gynrisk.");
  return lessonElement((name) => lesson[name]);
}

/** What stands in for an element that could not be made. */
export function failureElement(message: string): HTMLElement {
  const element = Object.assign(document.createElement("p"), { className: "message" });
  element.setAttribute("role", "alert");
  element.dataset.level = "high";
  element.textContent = message;
  return element;
}
