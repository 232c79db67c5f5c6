// A study's drawings as one file, from which the work resumes. It holds no pixel and no DICOM tag.
import { GynriskError, messageOf } from "../../error.ts";
import { fileText } from "../../text.ts";
import type { Case } from "./cases.ts";
import { isSameGrid } from "./region.ts";
import type { Geometry } from "./types.ts";

const format = 1;

interface Saved {
  id: string;
  series?: string;
  geometry: Geometry;
  regions: (number[] | null)[];
}

export function writeRegions(cases: Case[]): string {
  const saved = cases.flatMap(({ id, series, drawn }): Saved[] => {
    if (!drawn) return [];
    const regions = Array.from(drawn.regions, (region) => (region ? [...region] : null));
    return [{ id, series, geometry: drawn.geometry, regions }];
  });
  return `${JSON.stringify({ gynrisk: "regions", format, cases: saved })}\n`;
}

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

const isSaved = (one: Partial<Saved> | null) =>
  typeof one?.id === "string" &&
  ["string", "undefined"].includes(typeof one.series) &&
  (one.geometry as unknown) instanceof Object &&
  Array.isArray(one.regions) &&
  one.regions.every((region) => region === null || isRegion(region));

/**
 * The cases with a file's regions. A reader of whom the file has none keeps what is there, so that
 * two readers' files add up. `unknown` lists the file's ids that are not among the cases.
 */
export function withRegions(cases: Case[], content: string | Uint8Array) {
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
  if (file.format !== format || !Array.isArray(file.cases) || !file.cases.every(isSaved))
    throw refusal("The file of regions is damaged.");

  const saved = new Map(file.cases.map((one) => [one.id.normalize(), one]));
  const resumed = cases.map((one): Case => {
    const found = saved.get(one.id.normalize());
    if (!found) return one;
    saved.delete(one.id.normalize());
    const { series, geometry } = found;
    if (one.drawn?.regions.some(Boolean)) {
      const elsewhere = (where: string) =>
        refusal(`The file's regions of “${one.id}” were drawn on ${where}.`);
      if (!isSameGrid(one.drawn.geometry, geometry)) throw elsewhere("a scan with another grid");
      // Check the series too, since the phases of one examination often share a grid.
      if ((one.series ?? "1") !== (series ?? "1")) throw elsewhere("another series");
    }
    const regions = [0, 1].map((reader) => {
      const numbers = found.regions[reader];
      return numbers ? Uint32Array.from(numbers) : one.drawn?.regions[reader];
    });
    return { ...one, series, drawn: { geometry, regions } };
  });
  return { cases: resumed, unknown: [...saved.keys()] };
}
