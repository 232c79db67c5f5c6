import { GynriskError } from "../../error.ts";
import type { SearchOptions } from "../../generated/options/network.ts";
import { joined } from "../bytes.ts";
import type { FittedNetwork, NetworkCandidate } from "../../generated/replies/network.ts";
import { editNetwork, openNetwork, sampleNetwork } from "./network.ts";
import type { Recipe } from "../cohort/recipe.ts";
import type { Table } from "../tables/table.ts";
import type { Workbench } from "../workbench.ts";
import type { Control } from "../workers/pool.ts";

async function job<Name extends string>(
  operation: Name,
  table: Table,
  recipe: Recipe,
  control?: Control,
) {
  const request = await table.subject(recipe);
  return (await table.workbench.pool.job({ operation, request }, control)).value;
}

/** The findings and columns of a table that can be nodes. */
export async function networkCandidates(
  table: Table,
  recipe: Recipe = {},
): Promise<NetworkCandidate[]> {
  return (await table.ask("network.candidates", recipe)).value;
}

/** Cut points as they were typed for a finding or a header, by the rules of `editNetwork`. */
export async function readCutPoints(
  workbench: Workbench,
  name: string,
  text: string,
): Promise<number[]> {
  const request = { name, text };
  return (await workbench.pool.ask({ operation: "network.cut_points", request })).value;
}

/** Edges, tables, a threshold and each edge's confidence, from every row with an outcome. */
export const learnNetwork = (table: Table, recipe: Recipe, control?: Control) =>
  job("network.learn", table, recipe, control);

/** Gevaert's study: chooses the priors, trains, and validates on held-out rows beside M1. */
export const studyNetwork = (table: Table, recipe: Recipe, control?: Control) =>
  job("network.study", table, recipe, control);

/** Keeps the edges of `recipe.network.prior`, and adds the table's cases to its tables. */
export async function updateNetwork(
  table: Table,
  recipe: Recipe,
  control?: Control,
): Promise<FittedNetwork> {
  return (await table.ask("network.update", recipe, {}, control)).value;
}

/** Hill climbing with BDeu on columns in memory. A value is the position of a state, or 255 if missing. */
export async function searchStructure(
  workbench: Workbench,
  columns: { name: string; states: string[]; values: Uint8Array }[],
  options: SearchOptions = {},
): Promise<{ score: number; parents: number[][] }> {
  const rows = columns[0]?.values.length ?? 0;
  if (columns.some(({ values }) => values.length !== rows))
    throw new GynriskError("invalid_cases", "The columns must be of one length.");
  const variables = columns.map(({ name, states }) => ({ name, states }));
  const { value } = await workbench.pool.ask({
    operation: "network.search",
    request: { ...options, variables, rows },
    input: joined(columns.map(({ values }) => values)),
  });
  return value;
}

/** 856 synthetic patients from the teaching network, which with assumed edge probabilities is also the prior. */
export async function exampleNetworkStudy(workbench: Workbench) {
  const teaching = await openNetwork(workbench, { model: "pul-teaching-network" });
  const prior = await editNetwork(workbench, teaching, {
    kind: "edge_probabilities",
    drawn: 0.9,
    others: 0.2,
  });
  const recipe = {
    outcome: { column: "outcome", event: "ectopic" },
    network: { prior, synthetic: true },
  } satisfies Recipe;
  return { csv: await sampleNetwork(workbench, teaching, 856), recipe };
}
