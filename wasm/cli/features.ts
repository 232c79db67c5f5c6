import { readFile } from "node:fs/promises";
import { parseArgs } from "node:util";
import { GynriskError } from "../src/error.ts";
import { casesIn } from "../src/workbench/radiomics/cases.ts";
import {
  featureCsv,
  featureRows,
  type FeatureTable,
  featureTable,
} from "../src/workbench/radiomics/feature-table.ts";
import { withRegions } from "../src/workbench/radiomics/regions-file.ts";
import { mismatches, openScan } from "../src/workbench/radiomics/scan.ts";
import type { Extraction } from "../src/workbench/radiomics/types.ts";
import { loadWorkbench, type Workbench } from "../src/workbench/workbench.ts";
import { ChoiceNeeded } from "../src/workbench/workers/messages.ts";
import {
  columns,
  type Command,
  helpText,
  jsonFlag,
  one,
  outputFlag,
  printJson,
  UsageError,
  withModelFile,
} from "./command.ts";
import { checkOutputs, saveRows } from "./outputs.ts";
import { control } from "./sheet.ts";

const options = {
  preset: one("NAME", "li-2d (the default), ibsi-none, or ibsi-a to ibsi-d."),
  model: one("FILE", "Use this radiomic model’s settings."),
  series: one("N", "The series to read, where IMAGE holds several."),
  label: one("N", "The lesion’s value, where MASK holds several."),
  regions: one("FILE", "A study’s regions, as the page saves them."),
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

async function oneCase(workbench: Workbench, image: string, mask: string, values: Values) {
  const record = values.model ? await recordOf(workbench, values.model) : undefined;
  const label = values.label === undefined ? undefined : Number(values.label.trim() || NaN);
  if (label !== undefined && !Number.isFinite(label))
    throw new UsageError(`--label must be a number, not “${values.label ?? ""}”.`);
  const scan = await openScan(workbench, image, { ...control, series: values.series }).catch(
    (error: unknown) => {
      if (!(error instanceof ChoiceNeeded)) throw error;
      const choices = error.choices.map(({ value, preview = "" }) => [
        `--series ${value}`,
        preview.replace(/\p{Cc}+/gu, " "),
      ]);
      throw new GynriskError(error.code, `${error.message}\n${columns(choices, "  ")}`);
    },
  );
  const region = await scan.openMask(mask, { label }).catch((error: unknown) => {
    if (!(error instanceof GynriskError) || error.code !== "several_labels") throw error;
    throw new GynriskError(error.code, `${error.message} Give it as --label N.`);
  });
  const result = await scan.features(region, record?.settings ?? values.preset);
  const flags = record ? await scan.mismatches(record.scans) : [];
  for (const note of [...(scan.layout.notes ?? []), ...flags.map(({ message }) => message)])
    console.error(note);
  if (values.output) {
    const rows = [{ id: "1", readers: [result] as [Extraction], notes: [] }];
    await saveFeatures(workbench, values.output, { settings: result.settings, rows, failures: [] });
  }
  if (values.json) printJson(result);
  else if (!values.output) console.log(account(result));
  return 0;
}

async function study(workbench: Workbench, folder: string, values: Values) {
  const record = values.model ? await recordOf(workbench, values.model) : undefined;
  let cases = await casesIn(folder).catch((error: unknown) => {
    if (!(error instanceof GynriskError) || error.code !== "no_cases") throw error;
    throw new GynriskError(error.code, `${error.message} For one scan, name its mask after it.`);
  });
  if (values.regions) {
    const resumed = withRegions(cases, await readFile(values.regions));
    cases = resumed.cases;
    for (const id of resumed.unknown) console.error(`${id}: it has regions, and no folder.`);
  }
  const table = await featureTable(workbench, cases, record?.settings ?? values.preset, control);
  for (const { id, notes, readers } of table.rows) {
    const flags = record ? await mismatches(workbench, readers[0].acquisition, record.scans) : [];
    for (const note of [...notes, ...flags.map(({ message }) => message)])
      console.error(`${id}: ${note}`);
  }
  for (const { id, message } of table.failures) console.error(`${id}: ${message}`);
  console.error(`${table.rows.length} of ${cases.length} cases measured.`);
  if (values.json) printJson(table);
  if (table.rows.length === 0) return 1;
  if (values.output) await saveFeatures(workbench, values.output, table);
  else if (!values.json) process.stdout.write(featureCsv(table));
  return 0;
}

export const command: Command = {
  usage: "gynrisk features (IMAGE MASK | STUDY) [--preset NAME] [-o FILE]",
  summary:
    "Radiomic features of a region of a CT, or CSV for a folder with a folder for each case.",
  options: `IMAGE is a DICOM folder or zip, or a NIfTI or NRRD file. MASK is NIfTI or NRRD.\n\n${helpText(options)}`,

  async run(args) {
    const { values, positionals } = parseArgs({ args, allowPositionals: true, options });
    const [image, mask, extra] = positionals;
    if (!image || extra) throw new UsageError("Name an image and its mask, or a study's folder.");
    if (values.preset && values.model) throw new UsageError("Give --preset or --model, not both.");
    if (mask ? values.regions : (values.series ?? values.label))
      throw new UsageError("--series and --label go with IMAGE MASK, and --regions with STUDY.");
    await checkOutputs([...positionals, values.model, values.regions], [], [values.output]);
    const workbench = await loadWorkbench();
    return mask ? oneCase(workbench, image, mask, values) : study(workbench, image, values);
  },
};
