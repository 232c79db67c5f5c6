import { messageOf } from "../../../wasm/src/error.ts";
import type { Engine, ModelFile } from "../../../wasm/src/index.ts";
import { checkNames } from "../../components/calculator/attributes.ts";
import { Session } from "../../components/calculator/session.ts";
import { noResult } from "../../components/teaching/pitfalls.ts";
import type { TeachingCase } from "../../components/teaching/sets/case-set.ts";

export interface Checked {
  /** The case as a student would get it. Absent if it cannot be played at all. */
  session?: Session;
  /** What would go wrong for her. */
  pitfalls: string[];
}

let lastAdded: ModelFile | undefined;

function sessionOf(engine: Engine, one: TeachingCase): Session {
  const { question, models = [], model_file, findings, masses, unlocked = [], sliders = [] } = one;
  if (model_file && model_file !== lastAdded) engine.addModel(model_file);
  lastAdded = model_file ?? lastAdded;
  const own = model_file ? [model_file.id] : [];
  const unset = { locked: [], unlocked: [], sliders: [], page: false };
  const setup = { question, models, own, preset: { findings, masses }, asksAction: true, ...unset };
  const session = new Session(engine, setup, () => undefined);
  checkNames({ ...setup, unlocked: [...unlocked, ...sliders] }, session.glossary.knows);
  return session;
}

function pitfallsOf({ lead, conclusion, glossary, sheets }: Session, one: TeachingCase): string[] {
  const { ask, pictures = [], unlocked = [], sliders = [] } = one;
  if (ask === "action") {
    const awaited = conclusion?.missing?.map(glossary.label).join(", ");
    return conclusion?.settled
      ? []
      : [
          `The conclusion is not settled, so no answer would be right.${awaited ? ` It waits for: ${awaited}.` : ""}`,
        ];
  }
  if (ask !== "description") {
    const free = [...unlocked, ...sliders];
    const isForStudents =
      lead?.status === "incomplete" && lead.missing?.every((id) => free.includes(id));
    return isForStudents ? [] : noResult(lead, glossary);
  }
  return [
    pictures.length === 0 ? "There is no picture to describe." : [],
    sheets.length > 1 ? "Only a case with one mass can be described." : [],
    noResult(lead, glossary),
  ].flat();
}

/** `engine` must be the page's own, since a case's model file is added to it. */
export function checkCase(engine: Engine, one: TeachingCase): Checked {
  try {
    const session = sessionOf(engine, one);
    return { session, pitfalls: pitfallsOf(session, one) };
  } catch (error) {
    return { pitfalls: [messageOf(error)] };
  }
}
