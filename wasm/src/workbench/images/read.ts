import { GynriskError } from "../../error.ts";
import type { DrawnOn, NamedFile, ScanLayout, Triple } from "../radiomics/types.ts";
import { ChoiceNeeded } from "../workers/messages.ts";
import type { Context, Task } from "../workers/serve.ts";
import { type Candidate, chosen, fitting, numberOf, offered } from "./candidates.ts";
import type { Codecs } from "./codecs.ts";
import { findSeries } from "./dicom.ts";
import { entriesOf, type Entry, placeOf } from "./entries.ts";
import { baseName, isVolume, listed } from "./files.ts";
import { isMaskVolume, openVolume } from "./open-volume.ts";
import { refusal } from "./volumes.ts";

interface Reading {
  scan: number;
  files: NamedFile[];
  codecs: Codecs;
  series?: string;
  spacing?: Triple;
  drawnOn?: DrawnOn;
}

function volumeCandidate(context: Context, entry: Entry, { scan, spacing }: Reading): Candidate {
  const begin = async () => {
    const volume = await openVolume(context, entry);
    await volume.close();
    if (volume.layers > 1)
      throw refusal(
        entry.name,
        "has several values for each voxel, as in colour, over time or in overlapping segments",
      );
    if (!volume.hasSpacing && !spacing) {
      const message = `“${baseName(entry.name)}” does not record the size of its voxels, on which features depend. Give it in millimetres.`;
      throw new ChoiceNeeded(message, "spacing", []);
    }
    const geometry = volume.hasSpacing ? volume.geometry : { ...volume.geometry, spacing };
    const layout = context.call("scan.begin_volume", { scan, geometry }).value as ScanLayout;
    return {
      layout: {
        ...layout,
        notes: [...(layout.notes ?? []), ...volume.notes],
        ...(!volume.hasSpacing && { spacing_given: true }),
      },
      wasPlacedOtherwise: volume.wasPlacedOtherwise,
      async *slices() {
        yield* (await openVolume(context, entry)).slices();
      },
    };
  };
  return { description: baseName(entry.name), begin };
}

/** Sorts a case's files by their content. DICOM comes before NIfTI and NRRD, which may be its copies. */
async function sortFiles(context: Context, reading: Reading) {
  const entries = await entriesOf(reading.files);
  const volumes = entries.filter(({ name }) => isVolume(name));
  const others = entries.filter(({ name }) => !isVolume(name));
  const dicom = await findSeries(context, reading.codecs, others, reading.scan);
  const hasSeries = dicom.candidates.length > 0;
  const masks: Entry[] = [];
  if (hasSeries || volumes.length > 1) {
    for (const entry of volumes) if (await isMaskVolume(context, entry)) masks.push(entry);
  }
  const images = volumes.filter((entry) => !masks.includes(entry));
  if (hasSeries && images.length > 0)
    dicom.notes.push(
      `Passed over, as neither the DICOM scan nor a readable mask: ${listed(images.map(({ name }) => name))}.`,
    );
  const candidates = hasSeries
    ? dicom.candidates
    : images.map((entry) => volumeCandidate(context, entry, reading));
  masks.push(...dicom.contours);
  if (candidates.length === 0) {
    const onlyMasks = `There are masks or contours here, and no image: ${listed(masks.map(({ name }) => name))}.`;
    throw new GynriskError("no_slices", masks.length > 0 ? onlyMasks : dicom.absence);
  }
  return { ...dicom, candidates, masks };
}

async function load(
  { call, progress }: Context,
  scan: number,
  all: Candidate[],
  one: Candidate,
): Promise<ScanLayout> {
  const { layout, slices } = await one.begin();
  let slice = 0;
  for await (const { bytes, format } of slices()) {
    call("scan.store", { scan, slice, format }, bytes);
    progress(0.3 + (0.7 * ++slice) / layout.geometry.size[2]);
  }
  return {
    ...layout,
    fingerprint: call("scan.fingerprint", { scan }).value as string,
    ...(offered(all).length > 1 && { series: numberOf(all, one), description: one.description }),
  };
}

const noted = (layout: ScanLayout, ...notes: string[]) => ({
  ...layout,
  notes: [...(layout.notes ?? []), ...notes],
});

/** The scan that some regions were drawn on, wherever it now stands among the series. */
async function loadDrawnOn(
  context: Context,
  { scan, series }: Reading,
  all: Candidate[],
  drawn: DrawnOn,
) {
  const fits = await fitting(all, drawn, series);
  if (drawn.fingerprint) {
    for (const one of fits) {
      const layout = await load(context, scan, all, one);
      if (layout.fingerprint === drawn.fingerprint) return layout;
    }
    throw new GynriskError(
      "different_scan",
      "The regions were drawn on a scan that is not among these files.",
    );
  }
  if (fits.length === 0)
    throw new GynriskError(
      "different_grids",
      "The regions were drawn on a scan with another grid.",
    );
  const one = chosen(
    all,
    fits.some((fit) => numberOf(all, fit) === series) ? series : undefined,
    fits,
  );
  const layout = await load(context, scan, all, one);
  if (fits.length === 1) return layout;
  const doubt = `These regions name their series only by its number, and ${fits.length} series have their grid. Check that they were drawn on this one: ${one.description}.`;
  return { ...noted(layout, doubt), in_doubt: true };
}

async function loadScan(context: Context, reading: Reading): Promise<ScanLayout> {
  const { scan, series, drawnOn } = reading;
  const { candidates: all, contoured, masks, notes } = await sortFiles(context, reading);
  const found = (layout: ScanLayout, ...more: string[]) => ({
    ...noted(layout, ...notes, ...more),
    masks: masks.map(placeOf),
  });
  if (drawnOn) return found(await loadDrawnOn(context, reading, all, drawnOn));
  const [drawn, another] = all.filter(({ identifier = "" }) => contoured.includes(identifier));
  if (series === undefined && offered(all).length > 1 && drawn && !another)
    return found(
      await load(context, scan, all, drawn),
      "Of several series, this is the one that the contours were drawn on.",
    );
  return found(await load(context, scan, all, chosen(all, series)));
}

export const readScan: Task = async (context, { request }) => {
  const reading = request as Reading;
  try {
    return { value: await loadScan(context, reading) };
  } catch (error) {
    context.call("scan.close", { scan: reading.scan });
    throw error;
  }
};
