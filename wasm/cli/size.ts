import { parseArgs } from "node:util";
import type {
  DevelopmentSizeOptions,
  ValidationSizeOptions,
} from "../src/generated/options/size.ts";
import {
  developmentSizeSchema,
  type OptionSchema,
  type OptionValues,
  validationSizeSchema,
} from "../src/workbench/option-schema.ts";
import type { Block } from "../src/workbench/report/document.ts";
import {
  developmentSizeBlocks,
  validationSizeBlocks,
} from "../src/workbench/report/sample-size.ts";
import { developmentSize } from "../src/workbench/studies/development.ts";
import { validationSize } from "../src/workbench/studies/validation.ts";
import { loadWorkbench, type Workbench } from "../src/workbench/workbench.ts";
import { type Command, helpText, jsonFlag, printJson, UsageError } from "./command.ts";
import { flagsAt, optionsFrom } from "./flags.ts";
import { blockText } from "./table.ts";

interface Study {
  schema: OptionSchema;
  size(workbench: Workbench, options: OptionValues): Promise<[result: object, blocks: Block[]]>;
}

/** The kinds of study, by the word that follows `size`. */
const studies = new Map<string, Study>([
  [
    "develop",
    {
      schema: developmentSizeSchema,
      async size(workbench, options) {
        const result = await developmentSize(
          workbench,
          options as unknown as DevelopmentSizeOptions,
        );
        return [result, developmentSizeBlocks(result)];
      },
    },
  ],
  [
    "validate",
    {
      schema: validationSizeSchema,
      async size(workbench, options) {
        const result = await validationSize(workbench, options as unknown as ValidationSizeOptions);
        return [result, validationSizeBlocks(result)];
      },
    },
  ],
]);

export const command: Command = {
  usage: "gynrisk size (develop --parameters P | validate) --prevalence F --auc C",
  summary: "The number of patients that a study needs.",
  options: [...studies]
    .map(([name, { schema }]) => `size ${name}:\n${helpText(flagsAt(schema))}`)
    .join("\n\n"),

  async run([name = "", ...args]) {
    const study = studies.get(name);
    if (!study)
      throw new UsageError(`Say which study is planned: size ${[...studies.keys()].join(" or ")}.`);
    const { values } = parseArgs({ args, options: { ...flagsAt(study.schema), json: jsonFlag } });
    const [result, blocks] = await study.size(
      await loadWorkbench(),
      optionsFrom(study.schema, values),
    );
    if (values.json) printJson(result);
    else console.log(blocks.map(blockText).join("\n\n"));
    return 0;
  },
};
