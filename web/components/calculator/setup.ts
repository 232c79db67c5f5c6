import { messageOf } from "../../../wasm/src/error.ts";
import type { Case, Engine, Findings, ModelSource } from "../../../wasm/src/index.ts";
import { load } from "../../../wasm/src/load.ts";
import type { EpisodeView } from "../episode/samples.ts";

export interface Setup {
  question?: string;
  models: string[];
  /** The models that have been added to the engine. */
  own: string[];
  /** The one that the unit has chosen to lead. */
  lead?: string;
  unitName?: string;
  /** On the page of a question that has episodes. */
  episodeView?: EpisodeView;
  preset: Case;
  /** Finding ids, or `all`. */
  locked: string[];
  sliders: string[];
  /** True on the site's own pages, which keep the unit's settings and accept two masses. */
  page: boolean;
}

/** Awaits a part that few pages need, and gives the element its styles. */
export type FetchPart = <Part extends { styles: string }>(fetched: Promise<Part>) => Promise<Part>;

let shared: Promise<Engine> | undefined;

/** A model of the user's own gets an engine of its own, so that two with one id cannot be confused. */
export const engineFor = (hasOwnModel: boolean) => (hasOwnModel ? load() : (shared ??= load()));

export const words = (list: string | undefined) => list?.split(/[\s,]+/).filter(Boolean) ?? [];

export function presetOf(given: string | Findings | undefined): Case {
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

export async function fetchModel(address: string): Promise<ModelSource> {
  const response = await fetch(address).catch((cause: unknown) => {
    throw new Error(
      `${address} could not be fetched. It must be on this site, or allow other origins.`,
      { cause },
    );
  });
  if (!response.ok)
    throw new Error(`${address} could not be fetched: the server answered ${response.status}.`);
  return new Uint8Array(await response.arrayBuffer());
}

/** Refuses unknown finding names, which would silently leave a finding unlocked or unset. */
export function checkNames(
  { locked, sliders, preset }: Setup,
  isFinding: (id: string) => boolean,
): void {
  const named = [
    ...locked.filter((id) => id !== "all"),
    ...sliders,
    ...[preset.findings, preset.masses].flat().flatMap((findings) => Object.keys(findings ?? {})),
  ];
  const unknown = named.find((id) => !isFinding(id));
  if (unknown !== undefined) throw new Error(`“${unknown}” is not a finding.`);
}
