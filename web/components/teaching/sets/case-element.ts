import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import type { Findings } from "../../../../wasm/src/index.ts";
import "../../calculator/gyn-risk.ts";
import type { Step } from "../lesson/steps.ts";
import { paragraphs } from "../paragraphs.ts";
import type { TeachingCase } from "./case-set.ts";
import { pictureView } from "./pictures.ts";

/** As the element's `case` takes it. */
export const presetOf = ({ findings, masses }: TeachingCase) =>
  ({ ...findings, masses }) as unknown as Findings;

const slotted = (slot: string, text?: string) =>
  paragraphs(text).map((line) => html`<p slot=${slot}>${line}</p>`);

/** A case of a set is the same element that a teacher embeds alone. */
export const caseElement = (one: TeachingCase, step?: Step) =>
  html`<gyn-risk
    teach
    step=${step ?? nothing}
    .ask=${one.ask}
    .question=${one.question}
    .models=${one.models?.join(" ")}
    .modelFile=${guard([one], () => one.model_file)}
    .case=${guard([one], () => presetOf(one))}
    locked="all"
    .unlocked=${one.unlocked?.join(" ")}
    .sliders=${one.sliders?.join(" ")}
    .explanation=${one.explanation}
    >${slotted("vignette", one.vignette)}${slotted("prompt", one.prompt)}${one.pictures?.map(pictureView)}</gyn-risk
  >`;
