// Typing in a published model. docs/published-models.md describes it.
import { GynriskError } from "../../error.ts";
import type { Definition, ReadCoefficientsOptions } from "../../generated/options/define.ts";
import type { CoefficientTable, DefinedModel } from "../../generated/replies/define.ts";
import type { ModelFile } from "../../model-file.ts";
import type { Table } from "../tables/table.ts";
import type { Workbench } from "../workbench.ts";

export type * from "../../generated/options/define.ts";
export type * from "../../generated/replies/define.ts";

/** The member of a definition that holds an equation's terms. */
export type EquationPart = "terms" | "fallback_terms";

const newestFormat = 1;

function requireKnownFormat({ format = newestFormat }: Definition): void {
  if (format <= newestFormat) return;
  throw new GynriskError(
    "newer_format",
    `The definition has format ${format}, and this release reads up to ${newestFormat}. Update gynrisk.`,
  );
}

/** The terms of a paper's table, from pasted text or an open table. */
export async function readCoefficients(
  workbench: Workbench,
  source: string | Table,
  options: ReadCoefficientsOptions = {},
): Promise<CoefficientTable> {
  const reply = await (typeof source === "string"
    ? workbench.pool.ask({ operation: "define.read", request: options, input: source })
    : source.ask("define.read", {}, options));
  return reply.value;
}

/** The definition with these terms as one of its equations. Several columns are several outcomes. */
export function withCoefficients(
  definition: Definition,
  { columns, scale, terms, findings }: CoefficientTable,
  part: EquationPart = "terms",
): Definition {
  if (part === "fallback_terms") {
    const own = scale === definition.scale ? {} : { scale };
    return { ...definition, findings, [part]: terms?.map((term) => ({ ...own, ...term })) };
  }
  // No outcome counts towards the risk until the user says so: the reference may be the dangerous one.
  const [reference = {}, ...earlier] = definition.outcomes ?? [];
  const others = columns
    .filter(({ chosen }) => chosen)
    .map(({ header }) => earlier.find(({ label }) => label === header) ?? { label: header });
  const outcomes = others.length > 1 ? [reference, ...others] : undefined;
  return { ...definition, scale, terms, findings, outcomes };
}

/** Assembles the model and runs its worked examples. What is wrong is among the `problems`. */
export async function defineModel(
  workbench: Workbench,
  definition: Definition,
): Promise<DefinedModel> {
  requireKnownFormat(definition);
  return (await workbench.pool.ask({ operation: "define", request: { definition } })).value;
}

/** The definition that a model was made from, as its next revision; nothing if it has none. */
export function definitionOf({ id, name, extensions }: ModelFile): Definition | undefined {
  const saved = extensions?.definition as Definition | undefined;
  if (!saved?.format) return undefined;
  requireKnownFormat(saved);
  return { ...structuredClone(saved), id, name, revision: (saved.revision ?? 0) + 1 };
}
