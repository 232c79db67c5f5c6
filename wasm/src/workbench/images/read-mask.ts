import { GynriskError } from "../../error.ts";
import type { NamedFile, ScanLayout } from "../radiomics/types.ts";
import { ChoiceNeeded } from "../workers/messages.ts";
import type { Context, Task } from "../workers/serve.ts";
import type { Codecs } from "./codecs.ts";
import { readSegmentation, readStructures, sourcesOf, type Wanted } from "./contours.ts";
import { holdsContours, parseDicom } from "./dicom-file.ts";
import { FrameReader } from "./dicom-frames.ts";
import { entriesOf, type Entry } from "./entries.ts";
import { baseName, isVolume, listed } from "./files.ts";
import { isMaskVolume, openVolume } from "./open-volume.ts";
import { chosenSegment } from "./segments.ts";
import type { Volume } from "./volumes.ts";

interface Reading extends Wanted {
  layout: ScanLayout;
  files: NamedFile[];
  codecs: Codecs;
  file?: string;
}

/** The masks and contours among some files, by their content. */
export async function masksAmong(context: Context, entries: Entry[]): Promise<Entry[]> {
  const masks: Entry[] = [];
  for (const entry of entries) {
    const file = isVolume(entry.name) ? undefined : parseDicom(await entry.read());
    if (file ? holdsContours(file) : isVolume(entry.name) && (await isMaskVolume(context, entry)))
      masks.push(entry);
  }
  return masks;
}

async function maskEntry(context: Context, { files, file }: Reading): Promise<Entry> {
  const entries = (await entriesOf(files)).filter(
    ({ name }) => file === undefined || name === file,
  );
  const volumes = entries.filter(({ name }) => isVolume(name));
  const masks =
    volumes.length === entries.length && volumes.length === 1
      ? volumes
      : await masksAmong(context, entries);
  const [entry, another] = masks.length > 0 ? masks : volumes;
  if (!entry)
    throw new GynriskError(
      "invalid_image",
      "A mask must be a whole .nii, .nii.gz or .nrrd file, an RTSTRUCT or a DICOM SEG.",
    );
  if (!another) return entry;
  const names = (masks.length > 0 ? masks : volumes).map(({ name }) => name);
  const choices = names.map((value) => ({ value, preview: baseName(value) }));
  throw new ChoiceNeeded(
    `There are ${names.length} masks: ${listed(names)}. Choose one.`,
    "file",
    choices,
  );
}

/** The layer and the value to take. Without a value, the mask must hold only one. */
function partOf(
  { segments, layers }: Volume,
  label?: number | string,
): { layer?: number; value?: number } {
  if (segments.length > 0) return chosenSegment(segments, label);
  const eachLayer = Array.from({ length: layers }, (_, layer) => ({
    layer,
    label: layer + 1,
    name: `layer ${layer + 1}`,
  }));
  if (layers > 1) return { layer: chosenSegment(eachLayer, label).layer };
  if (label === undefined) return {};
  const value = Number(String(label).trim() || NaN);
  if (Number.isFinite(value)) return { value };
  throw new GynriskError(
    "invalid_mask",
    `This mask's labels are numbers, and have no names such as “${label}”.`,
  );
}

async function readVolume(
  { call, progress }: Context,
  volume: Volume,
  { scan, label, layout }: Reading,
) {
  const { layer, value } = partOf(volume, label);
  // A mask that records no spacing goes with an image that recorded none.
  const borrows = layout.spacing_given && !volume.hasSpacing;
  const geometry = borrows
    ? { ...volume.geometry, spacing: layout.geometry.spacing }
    : volume.geometry;
  call("mask.begin", { scan, label: value, geometry });
  let slice = 0;
  for await (const { bytes, format } of volume.slices(layer)) {
    call("mask.store", { scan, slice, format }, bytes);
    progress(++slice / geometry.size[2]);
  }
  const labels = call("mask.labels", { scan }).value as { label: number; voxels: number }[];
  if (labels.length > 1 && volume.layers === 1)
    chosenSegment(labels.map(({ label, voxels }) => ({ label, name: `${voxels} voxels` })));
  return call("mask.finish", { scan });
}

/** Outputs the region, and replies with any notes. */
export const readMask: Task = async (context, { request }) => {
  const reading = request as Reading;
  const entry = await maskEntry(context, reading);
  const file = isVolume(entry.name) ? undefined : parseDicom(await entry.read());
  if (!file) {
    const volume = await openVolume(context, entry);
    const { output } = await readVolume(context, volume, reading).finally(volume.close);
    const own = volume.notes.filter((note) => !reading.layout.notes?.includes(note));
    return { output, value: own.map((note) => `${baseName(entry.name)}: ${note}`) };
  }
  const { value: note } = context.call("mask.check_source", {
    scan: reading.scan,
    ...sourcesOf(file),
  });
  const { output } =
    file.code("Modality") === "SEG"
      ? await readSegmentation(context, new FrameReader(reading.codecs), entry, file, reading)
      : readStructures(context, entry, file, reading);
  return { output, value: note ? [note] : [] };
};
