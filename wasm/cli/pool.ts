import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { intendedUse } from "../src/intended-use.ts";
import { poolManuscript } from "../src/workbench/report/manuscript.ts";
import { poolReport, poolSections } from "../src/workbench/report/pool.ts";
import { pool, recalibratePooled } from "../src/workbench/studies/pooling.ts";
import { loadWorkbench } from "../src/workbench/workbench.ts";
import { type Command, helpText, jsonFlag, one, printJson, toggle, UsageError } from "./command.ts";
import { checkOutputs } from "./outputs.ts";
import { recalibrationAsked, recalibrationFlags, saveRecalibration } from "./recalibration.ts";
import { reportFlag, saveReport } from "./report.ts";
import { unreadable } from "./sheet.ts";
import { sectionsText } from "./table.ts";

const options = {
  detail: toggle("Print every table."),
  report: reportFlag,
  ...recalibrationFlags,
  model: one("ID", "The model to recalibrate, if not the first."),
  json: jsonFlag,
};

export const command: Command = {
  usage: "gynrisk pool SUMMARY...",
  summary:
    "Pool the summaries that hospitals saved with `gynrisk validate --summary`, or on the page.",
  options: helpText(options),

  async run(args) {
    const { values, positionals } = parseArgs({ args, allowPositionals: true, options });
    if (positionals.length < 2) throw new UsageError("Name the summaries of two centres or more.");
    const refit = recalibrationAsked(values);
    await checkOutputs(positionals, [values.output, values.report]);
    const summaries = await Promise.all(
      positionals.map(async (name) => ({
        name,
        content: await readFile(name).catch(unreadable(name)),
      })),
    );
    const workbench = await loadWorkbench();
    const result = await pool(workbench, summaries);
    const model =
      values.model ??
      (result.predictors.find(({ kind }) => kind === "model") ?? result.predictors[0])?.name;
    const made = refit && (await recalibratePooled(workbench, summaries, model ?? "", refit));
    const about = {
      files: positionals.map((path) => basename(path)),
      recalibrations: made && [made],
    };
    await saveReport(values.report, result.protocol.title ?? "Multicentre validation report", {
      html: (title) => poolReport(result, title, about),
      manuscript: () => poolManuscript(result, about),
    });
    await saveRecalibration(values.output, made);
    if (values.json) printJson(result);
    else console.log(`${sectionsText(poolSections(result), values.detail)}\n\n${intendedUse}`);
    return 0;
  },
};
