import { readFile } from "node:fs/promises";
import { parseArgs } from "node:util";
import { GynriskError } from "../src/error.ts";
import { type Case, casesIn, findCases } from "../src/workbench/radiomics/cases.ts";
import {
  featureCsv,
  featureRows,
  type FeatureTable,
  featureTable,
  remarksOn,
  stabilityCsv,
} from "../src/workbench/radiomics/feature-table.ts";
import { withRegions } from "../src/workbench/radiomics/regions-file.ts";
import { type Mask, mismatches, openScan, type Scan } from "../src/workbench/radiomics/scan.ts";
import {
  featureStability,
  perturbedFeatures,
  stabilityRows,
  unstableFeatures,
} from "../src/workbench/radiomics/stability.ts";
import type { Extraction, FeatureStability, Triple } from "../src/workbench/radiomics/types.ts";
import { loadWorkbench, type Workbench } from "../src/workbench/workbench.ts";
import { ChoiceNeeded } from "../src/workbench/workers/messages.ts";
import {
  columns,
  type Command,
  helpText,
  jsonFlag,
  many,
  one,
  outputFlag,
  printable,
  printJson,
  toggle,
  UsageError,
  withModelFile,
} from "./command.ts";
import { checkOutputs, save, saveRows } from "./outputs.ts";
import { control } from "./sheet.ts";

const options = {
  preset: one("NAME", "li-2d (the default), ibsi-none, or ibsi-a to ibsi-e."),
  model: one("FILE", "Use this radiomic model’s settings."),
  series: one("N", "The series or phase to read, where IMAGE holds several."),
  spacing: one("X,Y,Z", "The voxels’ size in mm, for a file that does not record it."),
  label: one("LABEL", "The lesion’s number or name, where a mask holds several."),
  grow: one(
    "COLUMN,ROW,SLICE",
    "In place of MASK, grow the region from this voxel, counted from 1.",
  ),
  from: one("HU", "The lowest value that it grows into. Write a negative one as --from=-30."),
  to: one("HU", "The highest."),
  within: one("MM", "How far it may grow: 60 unless given."),
  "fill-between": toggle("Interpolate the slices that MASK skips."),
  "largest-piece": toggle("Keep only the largest of MASK’s separate pieces."),
  "save-mask": one("FILE", "Write the region that was measured, as .nii.gz."),
  regions: many("FILE", "A study’s regions, as the page saves them."),
  prefer: one("first|last", "Which file of regions counts, where they differ."),
  stability: one(
    "FILE",
    "Grow, shrink and shift each region, and write here how each feature holds up.",
  ),
  output: outputFlag("Write CSV here, or a workbook if the name ends in .xlsx."),
  json: jsonFlag,
};

type Values = ReturnType<typeof parseArgs<{ options: typeof options }>>["values"];

async function recordOf(workbench: Workbench, path: string) {
  const { radiomics } = await withModelFile(path, (bytes) => workbench.addModel(bytes));
  if (!radiomics) throw new UsageError(`“${path}” is not a radiomic model.`);
  return radiomics;
}

function account({ features, missing, slice, voxels, grey_levels }: Extraction): string {
  const where = slice === undefined ? "" : ` on slice ${slice + 1}`;
  const rows = Object.entries(features).map(([name, value]) => [
    name,
    value === null ? `missing. ${missing[name]?.message ?? ""}` : String(+value.toPrecision(6)),
  ]);
  return `${voxels} voxels${where}, in ${grey_levels} grey levels.\n\n${columns(rows)}`;
}

const saveFeatures = (workbench: Workbench, path: string, table: FeatureTable) =>
  saveRows(path, workbench, featureRows(table), () => featureCsv(table));

const saveStability = (workbench: Workbench, path: string, stability: FeatureStability) =>
  saveRows(path, workbench, stabilityRows(stability), () => stabilityCsv(stability));

const warn = (text: string) => console.error(printable(text));

/** The numbers after a flag, which takes as many as `example` has. */
function numbersOf(
  values: Values,
  flag: "spacing" | "grow" | "from" | "to" | "within",
  example: string,
) {
  const numbers = values[flag]?.split(",").map((part) => Number(part.trim() || NaN));
  if (numbers && !(numbers.length === example.split(",").length && numbers.every(Number.isFinite)))
    throw new UsageError(
      `--${flag} must be written as ${example} is, not as “${values[flag] ?? ""}”.`,
    );
  return numbers;
}

const spacingOf = (values: Values) =>
  numbersOf(values, "spacing", "0.8,0.8,5") as Triple | undefined;

async function grown(scan: Scan, values: Values): Promise<Mask> {
  const [x = 0, y = 0, slice = 0] =
    numbersOf(values, "grow", "250,310,42")?.map((place) => place - 1) ?? [];
  const [low, high, reach] = (["from", "to", "within"] as const).map(
    (flag) => numbersOf(values, flag, "40")?.[0],
  );
  const { region, ...used } = await scan.grow({ x, y, slice, low, high, reach });
  const leak = used.stopped_by_reach ? " Only the distance stopped it, so it may have leaked." : "";
  return { region, notes: [`Grown from ${used.low} to ${used.high} HU.${leak}`] };
}

/** Follows a question with the flags that answer it. */
function withFlags(error: unknown): never {
  if (!(error instanceof ChoiceNeeded) || error.option === "file") throw error;
  const flags = error.choices.map(({ value, preview = "" }) => [
    `--${error.option} ${value}`,
    preview,
  ]);
  const answers = flags.length > 0 ? flags : [[`--${error.option} X,Y,Z`]];
  throw new GynriskError(error.code, `${error.message}\n${columns(answers, "  ")}`);
}

async function oneCase(
  workbench: Workbench,
  image: string,
  mask: string | undefined,
  values: Values,
) {
  const record = values.model ? await recordOf(workbench, values.model) : undefined;
  const settings = record?.settings ?? values.preset;
  const opening = { ...control, series: values.series, spacing: spacingOf(values) };
  const scan = await openScan(workbench, image, opening).catch(withFlags);
  const read = mask
    ? await scan.readMask(mask, { label: values.label }).catch(withFlags)
    : await grown(scan, values);
  let { region } = read;
  if (values["fill-between"]) region = await scan.fillBetweenSlices(region);
  if (values["largest-piece"]) region = await scan.largestPiece(region);
  const result = await scan.features(region, settings);
  const flags = record ? await scan.mismatches(record.scans) : [];
  const checks = (await scan.extent(region)).notes;
  [
    ...(scan.layout.notes ?? []),
    ...read.notes,
    ...checks,
    ...flags.map(({ message }) => message),
  ].forEach(warn);

  const row = { id: "1", readers: [result] as [Extraction], notes: [] };
  if (values.stability) {
    const perturbed = await perturbedFeatures(scan, region, settings);
    await saveStability(
      workbench,
      values.stability,
      await featureStability(workbench, [{ ...row, perturbed }]),
    );
  }
  if (values["save-mask"]) await save(values["save-mask"], await scan.exportMask(region));
  if (values.output)
    await saveFeatures(workbench, values.output, {
      settings: result.settings,
      rows: [row],
      failures: [],
    });
  if (values.json) printJson(result);
  else if (!values.output) console.log(account(result));
  return 0;
}

/** A folder's cases are its folders. A zip's, or those of loose files, are found by their content. */
async function casesAt(workbench: Workbench, path: string): Promise<Case[]> {
  const { cases, notes } = await findCases(workbench, path, { study: true });
  notes.forEach(warn);
  if (cases.length > 0 && cases.every(({ name }) => name === undefined)) return cases;
  return casesIn(path).catch((error: unknown) => {
    if (!(error instanceof GynriskError) || error.code !== "no_cases") throw error;
    throw new GynriskError(error.code, `${error.message} For one scan, name its mask after it.`);
  });
}

async function withSavedRegions(given: Case[], { regions = [], prefer }: Values): Promise<Case[]> {
  let cases = given;
  for (const path of regions) {
    const resumed = withRegions(cases, await readFile(path), () => prefer === "last");
    cases = resumed.cases;
    resumed.notes.forEach(warn);
    for (const id of resumed.unknown) warn(`${id}: it has regions, and no folder.`);
    if (prefer || resumed.conflicts.length === 0) continue;
    const rows = resumed.conflicts.map(({ id, reader }) => [
      id,
      reader === undefined ? "another scan" : `reader ${reader + 1}`,
    ]);
    const message = `“${path}” has other regions than an earlier file. Give --prefer first or --prefer last.`;
    throw new GynriskError("conflicting_regions", `${message}\n${columns(rows, "  ")}`);
  }
  return cases;
}

async function study(workbench: Workbench, folder: string, values: Values) {
  const record = values.model ? await recordOf(workbench, values.model) : undefined;
  const given = { label: values.label, spacing: spacingOf(values) };
  const found = (await casesAt(workbench, folder)).map((each) => ({ ...each, ...given }));
  const cases = await withSavedRegions(found, values);
  const measuring = { ...control, stability: Boolean(values.stability) };
  const table = await featureTable(workbench, cases, record?.settings ?? values.preset, measuring);
  for (const { id, readers } of table.rows) {
    const flags = record ? await mismatches(workbench, readers[0].acquisition, record.scans) : [];
    for (const { message } of flags) warn(`${id}: ${message}`);
  }
  for (const { id, message } of [...remarksOn(table), ...table.failures]) warn(`${id}: ${message}`);
  warn(`${table.rows.length} of ${cases.length} cases measured.`);
  if (values.json) printJson(table);
  if (table.rows.length === 0) return 1;
  if (values.stability && table.stability) {
    const { least_cases, features } = table.stability;
    warn(
      table.rows.length < least_cases
        ? `It takes ${least_cases} cases to say which features are stable.`
        : `${unstableFeatures(table.stability).length} of ${Object.keys(features).length} features are not stable.`,
    );
    await saveStability(workbench, values.stability, table.stability);
  }
  if (values.output) await saveFeatures(workbench, values.output, table);
  else if (!values.json) process.stdout.write(featureCsv(table));
  return 0;
}

function checkFlags(values: Values, hasMask: boolean): void {
  const misplaced = (
    hasMask
      ? (["regions", "prefer"] as const)
      : (["series", "fill-between", "largest-piece", "save-mask"] as const)
  ).find((flag) => values[flag] !== undefined);
  if (misplaced)
    throw new UsageError(`--${misplaced} goes with ${hasMask ? "STUDY" : "IMAGE MASK"}.`);
  if (!values.grow && (values.from ?? values.to ?? values.within))
    throw new UsageError("--from, --to and --within go with --grow.");
  if (values.preset && values.model) throw new UsageError("Give --preset or --model, not both.");
  if (!["first", "last"].includes(values.prefer ?? "first"))
    throw new UsageError("--prefer must be first or last.");
  if (values["save-mask"]?.endsWith(".nii.gz") === false)
    throw new UsageError("The name after --save-mask must end in .nii.gz.");
}

export const command: Command = {
  usage: "gynrisk features (IMAGE MASK | STUDY) [--preset NAME] [-o FILE]",
  summary:
    "Radiomic features of a region of a CT, or CSV for a folder with a folder for each case.",
  options: `IMAGE is DICOM as a folder, zip or file, or NIfTI or NRRD. MASK is NIfTI, NRRD,\nRTSTRUCT or DICOM SEG. STUDY is a folder or a zip.\n\n${helpText(options)}`,

  async run(args) {
    const { values, positionals } = parseArgs({ args, allowPositionals: true, options });
    const [image, mask, extra] = positionals;
    if (!image || extra) throw new UsageError("Name an image and its mask, or a study's folder.");
    if (mask && values.grow) throw new UsageError("Give MASK or --grow, not both.");
    const isOneCase = Boolean(mask ?? values.grow);
    checkFlags(values, isOneCase);
    const inputs = [...positionals, values.model, ...(values.regions ?? [])];
    await checkOutputs(inputs, [values["save-mask"]], [values.output, values.stability]);
    const workbench = await loadWorkbench();
    return isOneCase ? oneCase(workbench, image, mask, values) : study(workbench, image, values);
  },
};
