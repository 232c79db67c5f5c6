import { GynriskError } from "../../error.ts";
import {
  baseName,
  isMaskName,
  listed,
  named,
  placed,
  readerOf,
  withoutExtension,
} from "../images/files.ts";
import type { Workbench } from "../workbench.ts";
import type { Control } from "../workers/pool.ts";
import type { Region } from "./region.ts";
import { type Mask, openPhantom, openScan, type Scan } from "./scan.ts";
import type { DrawnOn, Files, NamedFile, Triple } from "./types.ts";

/** What has been drawn for a case, by reader, and the scan that it was drawn on. */
export interface Drawn extends DrawnOn {
  regions: (Region | undefined)[];
}

export interface Case {
  id: string;
  /**
   * A scan that is not part of a study has its file's or folder's name here. That may be a
   * patient's, so it is shown and never saved.
   */
  name?: string;
  /** Its files, or the number of a phantom. Masks among the files are found by their content. */
  image: NamedFile[] | number;
  /** By reader: the files whose names say that they are masks. */
  masks: NamedFile[][];
  series?: string;
  /** The size of its voxels in millimetres, for a file that does not record it. */
  spacing?: Triple;
  /** The lesion's label or name, for masks and contours that hold several. */
  label?: number | string;
  /** A reader's drawing stands in place of that reader's mask file. */
  drawn?: Drawn;
  /** By reader, whether the files turned out to hold a region, once someone has looked. */
  hasMask?: (boolean | undefined)[];
}

const byId = (a: Case, b: Case) => a.id.localeCompare(b.id, "en", { numeric: true });

/** One case from its files, among which may be its masks. */
export async function caseOf(id: string, given: Files): Promise<Case> {
  const files = await named(given);
  const masks = files.filter(({ name }) => isMaskName(name));
  return {
    id,
    image: files.filter((file) => !masks.includes(file)),
    masks: [0, 1].map((reader) => masks.filter(({ name }) => readerOf(name) === reader)),
  };
}

/** A study's folder holds a folder for each case, named by its id. No file is read. */
export async function casesIn(folder: Files): Promise<Case[]> {
  const folders = new Map<string, NamedFile[]>();
  for (const file of await named(folder)) {
    // A Mac may write an accent apart from its letter, where a spreadsheet has them as one.
    const [, id, under] = file.name.normalize().split("/");
    if (id === undefined || under === undefined) continue;
    if (!folders.has(id)) folders.set(id, []);
    folders.get(id)?.push(file);
  }
  if (folders.size === 0) {
    const message = "A study's folder must hold a folder for each case, named by its id.";
    throw new GynriskError("no_cases", message);
  }
  return (await Promise.all([...folders].map(([id, files]) => caseOf(id, files)))).sort(byId);
}

export interface Found {
  cases: Case[];
  /** Where there is no scan, the masks and contours. */
  masks: NamedFile[];
  notes: string[];
}

/**
 * Tells by their content whether files, folders and zips are one case, several, or only masks. With
 * `study`, a folder that holds just one case's folder is a study too.
 */
export async function findCases(
  { pool }: Pick<Workbench, "pool">,
  given: Files,
  { study, ...control }: Control & { study?: boolean } = {},
): Promise<Found> {
  const files = await named(given);
  const { value } = await pool.ask(
    { operation: "scan.survey", request: { files, study } },
    control,
  );
  const cases = value.cases.map(async ({ id, files: places }) => {
    const one = await caseOf(id ?? "scan", placed(files, places));
    const [first] = one.image as NamedFile[];
    return id === undefined
      ? { ...one, name: withoutExtension(first?.name.split("/")[0] ?? "") }
      : one;
  });
  return {
    cases: (await Promise.all(cases)).sort(byId),
    masks: placed(files, value.masks),
    notes: value.notes,
  };
}

/** Whether a reader has a region for a case, drawn or in a file, as far as is known. */
export function isDrawn({ image, masks, drawn, hasMask }: Case, reader: number): boolean {
  const region = drawn?.regions[reader];
  if (region) return region.length > 0;
  return hasMask?.[reader] ?? (typeof image === "number" || Boolean(masks[reader]?.length));
}

export interface OpenCase {
  scan: Scan;
  /** By reader, the files that may hold the region. */
  masks: NamedFile[][];
  /** A reader's region, which is empty if there is none yet. */
  region: (reader: number) => Promise<Region>;
  /** The same, with what there is to say about its file. */
  mask: (reader: number) => Promise<Mask>;
}

/** A reader's files, and a note on them. Those that are named as masks come before any others. */
function masksOf(one: Case, found: NamedFile[], reader: number) {
  const all = [
    ...(one.masks[reader] ?? []),
    ...found.filter(({ name }) => readerOf(name) === reader),
  ];
  const preferred = all.filter((file) => one.masks[reader]?.includes(file) ?? false);
  const byName = preferred.length > 0 ? preferred : all.filter(({ name }) => isMaskName(name));
  const files = byName.length > 0 ? byName : all;
  const unused = all.filter((file) => !files.includes(file)).map(({ name }) => name);
  const source = `Reader ${reader + 1}'s region is from “${baseName(files[0]?.name ?? "")}”`;
  if (unused.length > 0) return { files, notes: [`${source}, and not ${listed(unused)}.`] };
  return { files, notes: byName.length > 0 ? [] : [`${source}.`] };
}

/** Opens a case's scan. If it has drawn regions, that is the scan that they were drawn on or none. */
export async function openCase(
  host: Pick<Workbench, "pool">,
  one: Case,
  control: Control = {},
): Promise<OpenCase> {
  const { image, series, spacing, label, drawn } = one;
  const drawnOn = drawn && { geometry: drawn.geometry, fingerprint: drawn.fingerprint };
  const { scan, regions } =
    typeof image === "number"
      ? await openPhantom(host, image)
      : {
          scan: await openScan(host, image, { ...control, series, spacing, drawnOn }),
          regions: [],
        };
  if (typeof image === "number" && drawnOn && !scan.isScanOf(drawnOn)) {
    await scan.close();
    throw new GynriskError("different_scan", "The regions were drawn on another scan.");
  }
  const found = typeof image === "number" ? [] : placed(await named(image), scan.layout.masks);
  const sources = [0, 1].map((reader) => masksOf(one, found, reader));
  const mask = async (reader: number): Promise<Mask> => {
    const known = one.drawn?.regions[reader] ?? regions[reader];
    const { files = [], notes = [] } = sources[reader] ?? {};
    if (known ?? files.length === 0) return { region: known ?? new Uint32Array(), notes: [] };
    const read = await scan.readMask(files, { label });
    return { ...read, notes: [...notes, ...read.notes] };
  };
  return {
    scan,
    masks: sources.map(({ files }) => files),
    mask,
    region: async (reader) => (await mask(reader)).region,
  };
}

/** Generated phantoms and their clinical spreadsheet. Nothing in them comes from a patient. */
export async function phantomStudy(workbench: Workbench, count = 120) {
  const cases: Case[] = [];
  const lines = ["Id,Age (years),CA-125 (U/mL),Ascites,Outcome"];
  for (let number = 1; number <= count; number++) {
    const { scan, patient } = await openPhantom(workbench, number);
    await scan.close();
    const id = `phantom-${String(number).padStart(3, "0")}`;
    const ascites = ["none", "little", "middle", "large"][patient.ascites];
    const outcome = patient.malignant ? "malignant" : "benign";
    cases.push({ id, image: number, masks: [] });
    lines.push([id, patient.age, patient.ca125, ascites, outcome].join());
  }
  return { cases, csv: `${lines.join("\n")}\n` };
}
