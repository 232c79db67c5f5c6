// Whether some files are one case, several, or only masks. It samples each folder, since a study
// may have tens of thousands of files; a case's own files are all looked at when it is opened.
import { GynriskError } from "../../error.ts";
import type { NamedFile, FileSurvey } from "../radiomics/types.ts";
import type { Context, Task } from "../workers/serve.ts";
import { holdsContours, parseDicom } from "./dicom-file.ts";
import { slicesIn } from "./dicom.ts";
import { type Entry, expanded, givenEntries, placeOf, unzipped } from "./entries.ts";
import {
  baseName,
  isMaskName,
  isVolume,
  isZip,
  listed,
  stemOf,
  withoutExtension,
} from "./files.ts";
import { isMaskVolume } from "./open-volume.ts";
import { masksAmong } from "./read-mask.ts";

/** A folder, a zip or some loose files, which may be a case. */
interface Part {
  name: string;
  entries: Entry[];
  hasScan: boolean;
  /** DICOM's identifiers, which go no further than this file. */
  examination?: string;
  series?: string;
}

const samples = 12;

/** A few of the entries, spread evenly from the middle on. */
function sampleOf(entries: Entry[]): Entry[] {
  const step = Math.max(1, entries.length / samples);
  const picked = Array.from(
    { length: Math.min(samples, entries.length) },
    (_, at) => entries[Math.floor((at + 0.5) * step)] ?? [],
  ).flat();
  return [...picked.splice(picked.length / 2), ...picked];
}

async function identityOf(entry: Entry) {
  const file = parseDicom(await entry.read());
  if (!file || holdsContours(file) || slicesIn(entry, file).length === 0) return undefined;
  return { examination: file.code("StudyInstanceUID"), series: file.code("SeriesInstanceUID") };
}

async function firstIdentity(entries: Entry[]) {
  for (const entry of entries) {
    const identity = isVolume(entry.name) ? undefined : await identityOf(entry);
    if (identity) return identity;
  }
  return undefined;
}

async function folderPart(context: Context, name: string, entries: Entry[]): Promise<Part> {
  try {
    const all = await expanded(entries);
    const identity = await firstIdentity(sampleOf(all.filter((one) => !isVolume(one.name))));
    if (identity) return { name, entries, hasScan: true, ...identity };
    for (const entry of all.filter((one) => isVolume(one.name)))
      if (!(await isMaskVolume(context, entry))) return { name, entries, hasScan: true };
    return { name, entries, hasScan: false };
  } catch (error) {
    // Opening the case will name the cause.
    if (error instanceof GynriskError) return { name, entries, hasScan: true };
    throw error;
  }
}

/** Loose DICOM slices, by examination. All are read only if a sample shows more than one. */
async function examinationsIn(entries: Entry[]): Promise<Part[]> {
  const groupsOf = async (some: Entry[]) => {
    const groups = new Map<string | undefined, Part>();
    for (const entry of some) {
      const identity = await identityOf(entry);
      if (!identity) continue;
      const name = `scan-${groups.size + 1}`;
      const group = groups.get(identity.examination) ?? {
        name,
        entries: [],
        hasScan: true,
        ...identity,
      };
      group.entries.push(entry);
      groups.set(identity.examination, group);
    }
    return [...groups.values()];
  };
  const sampled = await groupsOf(sampleOf(entries));
  return sampled.length > 1 ? groupsOf(entries) : sampled.map((one) => ({ ...one, entries }));
}

/** Loose NIfTI and NRRD images, each with the masks that are named after it. */
async function volumesIn(context: Context, volumes: Entry[]): Promise<Part[]> {
  const images: Entry[] = [];
  for (const entry of volumes) if (!(await isMaskVolume(context, entry))) images.push(entry);
  return images.map((image) => {
    const stem = stemOf(image.name);
    const isUnique = stem !== "" && images.filter(({ name }) => stemOf(name) === stem).length === 1;
    const masks = volumes.filter(
      (one) => isUnique && !images.includes(one) && stemOf(one.name) === stem,
    );
    return {
      name: isUnique ? stem : withoutExtension(baseName(image.name)),
      entries: [image, ...masks],
      hasScan: true,
    };
  });
}

/** The folders and zips at the first level where the files part ways, and the files beside them. */
function topLevel(entries: Entry[], deepest: number) {
  const paths = entries.map(({ name }) => name.normalize().split("/"));
  let depth = 0;
  while (
    depth < deepest &&
    paths.every((path) => path.length > depth + 1 && path[depth] === paths[0]?.[depth])
  )
    depth++;
  const [folders, loose] = [new Map<string, Entry[]>(), [] as Entry[]];
  for (const [at, entry] of entries.entries()) {
    const [first = "", second] = paths[at]?.slice(depth) ?? [];
    const name = second === undefined ? withoutExtension(first) : first;
    if (second === undefined && !isZip(first)) loose.push(entry);
    else if (!folders.get(name)?.push(entry)) folders.set(name, [entry]);
  }
  return { folders, loose };
}

/** Series of one examination are one case, unless more than one of them has a mask of its own. */
function isOneExamination(parts: Part[]): boolean {
  const distinct = (key: "examination" | "series") => new Set(parts.map((part) => part[key])).size;
  const masked = parts.filter(({ entries }) => entries.some(({ name }) => isMaskName(name)));
  return (
    Boolean(parts[0]?.examination) &&
    distinct("examination") === 1 &&
    distinct("series") === parts.length &&
    masked.length < 2
  );
}

function notesOn(parts: Part[], loose: Entry[]): string[] {
  const used = new Set(parts.flatMap(({ entries }) => entries));
  const strays = loose.filter(
    (entry) => !used.has(entry) && /\.(nii|nii\.gz|nrrd|dcm)$/i.test(entry.name),
  );
  const twins = parts.filter(
    (part) =>
      part.examination &&
      parts.some((other) => other !== part && other.examination === part.examination),
  );
  return [
    ...(strays.length > 0
      ? [`These files belong to no case: ${listed(strays.map(({ name }) => name))}.`]
      : []),
    ...(twins.length > 0
      ? [
          `These cases share an examination with another, and may be one patient: ${listed(twins.map(({ name }) => name))}.`,
        ]
      : []),
  ];
}

async function survey(context: Context, files: NamedFile[], isStudy: boolean): Promise<FileSurvey> {
  const given = await givenEntries(files);
  const onlyZip = given.length === 1 ? given.find(({ name }) => isZip(name)) : undefined;
  const entries = onlyZip ? await unzipped(onlyZip) : given;
  const { folders, loose } = topLevel(entries, isStudy && !onlyZip ? 1 : Infinity);
  const parts: Part[] = [];
  for (const [name, own] of folders) {
    parts.push(await folderPart(context, name, own));
    context.progress(parts.length / folders.size);
  }
  const slices = await examinationsIn(loose.filter(({ name }) => !isVolume(name)));
  const volumes =
    slices.length > 0
      ? []
      : await volumesIn(
          context,
          loose.filter(({ name }) => isVolume(name)),
        );
  const all = [...parts, ...slices, ...volumes];
  const scans = all.filter(({ hasScan }) => hasScan);

  if (scans.length === 0) {
    const inside = await expanded(entries);
    const masks = await masksAmong(context, inside);
    // A few slices among many other files may have escaped the sample.
    if (masks.length > 0 && !(await firstIdentity(inside)))
      return { cases: [], masks: masks.map(placeOf), notes: [] };
  }
  const isOne =
    scans.length > 1 ? isOneExamination(scans) : !(isStudy && parts.some(({ hasScan }) => hasScan));
  if (isOne) return { cases: [{ files: given.map(placeOf) }], masks: [], notes: [] };
  const cases = all.map(({ name, entries: own }) => ({ id: name, files: own.map(placeOf) }));
  if (new Set(cases.map(({ id }) => id)).size < cases.length)
    throw new GynriskError(
      "repeated_id",
      "Two cases have the same name. Give each case a folder, named by its id.",
    );
  return { cases, masks: [], notes: notesOn(all, loose) };
}

export const surveyFiles: Task = async (context, { request }) => {
  const { files, study = false } = request as { files: NamedFile[]; study?: boolean };
  return { value: await survey(context, files, study) };
};
