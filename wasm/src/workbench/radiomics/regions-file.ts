// A study's drawings as one file, from which the work resumes. It holds no pixel and no DICOM tag.
// Format 1 knew a scan only by its grid and its number among the series. Format 2 adds its
// fingerprint, so a case of format 1 is one of format 2 that has none.
import { GynriskError, messageOf } from "../../error.ts";
import { fileText } from "../../text.ts";
import type { Case, Drawn } from "./cases.ts";
import { isSameGrid, isSameRegion } from "./region.ts";
import type { DrawnOn, Triple } from "./types.ts";

const format = 2;

interface Saved extends DrawnOn {
  id: string;
  series?: string;
  spacing?: Triple;
  regions: (number[] | null)[];
}

export function writeRegions(cases: Case[]): string {
  const saved = cases.flatMap(({ id, series, spacing, drawn }): Saved[] => {
    if (!drawn) return [];
    const regions = Array.from(drawn.regions, (region) => (region ? [...region] : null));
    return [
      { id, series, spacing, fingerprint: drawn.fingerprint, geometry: drawn.geometry, regions },
    ];
  });
  return `${JSON.stringify({ gynrisk: "regions", format, cases: saved })}\n`;
}

const withoutFingerprints =
  "These regions were saved by an earlier release, which knew a scan only by its id and its grid. Check that they lie on their lesions.";

const refusal = (cause: string) => new GynriskError("invalid_regions", cause);

/** Whether the numbers are a valid region: whole triples, in the order of their slices. */
const isRegion = (numbers: unknown) =>
  Array.isArray(numbers) &&
  numbers.length % 3 === 0 &&
  numbers.every(
    (value: number, at) =>
      value >>> 0 === value &&
      (at % 3 > 0 || value >= ((numbers[at - 3] as number | undefined) ?? 0)),
  );

const isTriple = (numbers: unknown) =>
  Array.isArray(numbers) && numbers.length === 3 && numbers.every(Number.isFinite);

function isSaved(one: Partial<Saved> | null): boolean {
  const { size, spacing, origin, axes } = one?.geometry ?? {};
  return (
    typeof one?.id === "string" &&
    [one.series, one.fingerprint].every((text) => ["string", "undefined"].includes(typeof text)) &&
    [size, spacing, origin, axes?.[0], axes?.[1], axes?.[2], one.spacing ?? size].every(isTriple) &&
    Array.isArray(one.regions) &&
    one.regions.every((region) => region === null || isRegion(region))
  );
}

function savedCases(content: string | Uint8Array): Saved[] {
  const text = fileText(content);
  let file: { gynrisk?: unknown; format?: unknown; cases?: Saved[] } | null;
  try {
    file = JSON.parse(text) as typeof file;
  } catch (error) {
    throw refusal(`The file of regions is not valid JSON: ${messageOf(error)}`);
  }
  if (file?.gynrisk !== "regions")
    throw refusal('This is not a file of regions: it lacks "gynrisk": "regions".');
  if (typeof file.format === "number" && file.format > format) {
    throw new GynriskError(
      "newer_format",
      `The regions have format ${file.format}, and this release reads up to ${format}. Update gynrisk.`,
    );
  }
  if (
    (file.format !== 1 && file.format !== format) ||
    !Array.isArray(file.cases) ||
    !file.cases.every(isSaved)
  )
    throw refusal("The file of regions is damaged.");
  return file.cases;
}

/** A case that has a region already, where the file has another. */
export interface Conflict {
  id: string;
  /** From 0. Without one, the two were drawn on different scans, and the whole case is at stake. */
  reader?: number;
}

function isSameScan({ series = "1" }: Case, here: Drawn, saved: Saved): boolean {
  if (here.fingerprint && saved.fingerprint) return here.fingerprint === saved.fingerprint;
  // The phases of one examination often share a grid.
  return isSameGrid(here.geometry, saved.geometry) && series === (saved.series ?? "1");
}

/** The same object if the file changes nothing. `replaces` settles each conflict. */
function resumed(one: Case, saved: Saved, replaces: (conflict: Conflict) => boolean): Case {
  const { id, drawn: here } = one;
  const { series, spacing = one.spacing, geometry, fingerprint } = saved;
  const theirs = [0, 1].map((reader) => {
    const numbers = saved.regions[reader];
    return numbers ? Uint32Array.from(numbers) : undefined;
  });
  if (!here || !isSameScan(one, here, saved)) {
    const hasWork = here?.regions.some((region) => region?.length);
    if (hasWork && !(theirs.some(Boolean) && replaces({ id }))) return one;
    return { ...one, series, spacing, drawn: { geometry, fingerprint, regions: theirs } };
  }
  const regions = theirs.map((region, reader) => {
    const mine = here.regions[reader];
    if (!region || (mine && isSameRegion(mine, region))) return mine;
    return mine?.length && !replaces({ id, reader }) ? mine : region;
  });
  if (regions.every((region, reader) => region === here.regions[reader])) return one;
  return { ...one, drawn: { ...here, fingerprint: here.fingerprint ?? fingerprint, regions } };
}

/**
 * The cases with a file's regions, so that two readers' files add up. A case that the file does not
 * change is the same object. Where a case has a region and the file another, the case keeps its own
 * unless `replaces` says otherwise; `conflicts` lists them all. `unknown` lists the file's ids that
 * are not among the cases, and `absent` has them as cases without files, to be saved again with the
 * rest. `notes` says if the file does not identify its scans.
 */
export function withRegions(
  cases: Case[],
  content: string | Uint8Array,
  replaces: (conflict: Conflict) => boolean = () => false,
) {
  const all = savedCases(content);
  const unused = new Map(all.map((one) => [one.id.normalize(), one]));
  const conflicts: Conflict[] = [];
  const settle = (conflict: Conflict) => {
    conflicts.push(conflict);
    return replaces(conflict);
  };
  /** A scan outside a study has no id of the user's, so its content finds its regions. */
  const ofLoneScan = ({ drawn }: Case) =>
    all.find(({ fingerprint }) => fingerprint && fingerprint === drawn?.fingerprint) ??
    (all.length === 1 ? all[0] : undefined);
  const withTheirs = cases.map((one) => {
    const saved = one.name === undefined ? unused.get(one.id.normalize()) : ofLoneScan(one);
    if (!saved) return one;
    unused.delete(saved.id.normalize());
    return resumed(one, saved, settle);
  });
  const notes = all.every(({ fingerprint }) => fingerprint) ? [] : [withoutFingerprints];
  const absent = [...unused].map(([id, saved]) =>
    resumed({ id, image: [], masks: [] }, saved, settle),
  );
  return { cases: withTheirs, unknown: [...unused.keys()], absent, conflicts, notes };
}
