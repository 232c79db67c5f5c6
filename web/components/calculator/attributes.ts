// An element that its attributes describe. The calculators' own pages never fetch this.
import { messageOf } from "../../../wasm/src/error.ts";
import type { Case, Engine, Findings } from "../../../wasm/src/index.ts";
import { fetchFile } from "../shared/fetch-file.ts";
import { Lesson } from "../teaching/lesson/lesson.ts";
import { engineFor } from "./engines.ts";
import type { GynRisk, Prepared } from "./gyn-risk.ts";
import type { Setup } from "./setup.ts";
import { sliderControl } from "./slider.ts";

export { default as styles } from "../teaching/lesson/lesson.css?inline";

const words = (list: string | undefined) => list?.split(/[\s,]+/).filter(Boolean) ?? [];

function presetOf(given: string | Findings | undefined): Case {
  try {
    const parsed: unknown = typeof given === "string" ? JSON.parse(given) : (given ?? {});
    if (typeof parsed !== "object" || !parsed || Array.isArray(parsed))
      throw new Error("It must be an object.");
    const { masses, ...findings } = parsed as Findings;
    return { findings, masses: masses as Findings[] | undefined };
  } catch (cause) {
    throw new Error(`The case attribute cannot be read. ${messageOf(cause)}`, { cause });
  }
}

/** Refuses unknown finding names, which would silently leave a finding unlocked or unset. */
export function checkNames(
  { locked, unlocked, preset }: Setup,
  isFinding: (id: string) => boolean,
): void {
  const named = [
    ...locked.filter((id) => id !== "all"),
    ...unlocked,
    ...[preset.findings, preset.masses].flat().flatMap((findings) => Object.keys(findings ?? {})),
  ];
  const unknown = named.find((id) => !isFinding(id));
  if (unknown !== undefined) throw new Error(`“${unknown}” is not a finding.`);
}

export async function fromAttributes(
  element: GynRisk,
  prepare: (engine: Engine, setup: Setup) => Promise<Prepared>,
): Promise<Prepared> {
  const { question, page, src, modelFile } = element;
  const setup: Setup = {
    question,
    models: words(element.models),
    own: [],
    preset: presetOf(element.case),
    locked: words(element.locked),
    unlocked: [...words(element.unlocked), ...words(element.sliders)],
    sliders: words(element.sliders),
    sliderControl,
    asksAction: element.ask === "action",
    page,
  };
  const source =
    modelFile ?? (src ? new Uint8Array(await (await fetchFile(src)).arrayBuffer()) : undefined);
  const engine = await engineFor(source !== undefined);
  if (source !== undefined) setup.own.push(engine.addModel(source).file.id);
  const prepared = await prepare(engine, setup);
  checkNames(setup, prepared.session.glossary.knows);
  return page ? prepared : { ...prepared, lesson: new Lesson(element, prepared.session) };
}
