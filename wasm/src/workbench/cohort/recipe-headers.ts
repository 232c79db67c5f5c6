// The headers that a recipe names, for when a later table has others.
import type { AbsentHeader } from "../../generated/replies/table.ts";
import type { Candidate } from "../../generated/options/develop.ts";
import type { PredictorChoice, Recipe } from "./recipe.ts";
import type { Table } from "../tables/table.ts";

/**
 * Maps a header to its replacement, or to undefined to remove it. `loose` marks a place where a
 * finding's id may stand for a header.
 */
type Replace = (header: string, loose?: boolean) => string | undefined;

const defined = <T extends object>(object: T) =>
  Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined)) as T;

function withHeaders(recipe: Recipe, replace: Replace): Recipe {
  const one = (header?: string) => (header ? replace(header) : header);
  const loose = (name: string) =>
    Object.hasOwn(recipe.columns ?? {}, name) ? name : replace(name, true);
  const each = (headers?: string[], by: Replace = replace) =>
    headers?.flatMap((header) => by(header) ?? []);
  const keys = <T>(object?: Record<string, T>) =>
    object &&
    Object.fromEntries(
      Object.entries(object).flatMap(([name, value]) => {
        const to = loose(name);
        return to === undefined ? [] : [[to, value]];
      }),
    );
  const inColumn = <T extends { column: string }>(item: T): T[] => {
    const column = replace(item.column);
    return column === undefined ? [] : [{ ...item, column }];
  };
  const candidates = (list?: (string | Candidate)[]) =>
    list?.flatMap<string | Candidate>((item) =>
      typeof item === "string" ? (replace(item) ?? []) : inColumn(item),
    );
  const pairs = (list: [string, string][] | undefined, by: Replace) =>
    list?.flatMap(([first, second]): [string, string][] => {
      const [from, to] = [by(first), by(second)];
      return from && to ? [[from, to]] : [];
    });
  const predictor = (choice: PredictorChoice): PredictorChoice[] => {
    if ("model" in choice) return [choice];
    const header = replace("risk" in choice ? choice.risk : choice.marker);
    return header ? [{ ...choice, ["risk" in choice ? "risk" : "marker"]: header }] : [];
  };
  const { columns, outcome, validate, develop, network } = recipe;
  // A prior network's nodes have names of their own.
  const node: Replace = (name) => (network?.prior ? name : loose(name));
  return defined({
    ...recipe,
    columns:
      columns &&
      Object.fromEntries(Object.entries(columns).map(([id, header]) => [id, one(header) ?? ""])),
    codings: keys(recipe.codings),
    as_written: each(recipe.as_written, loose),
    keep: recipe.keep?.flatMap(inColumn),
    outcome: outcome && inColumn(outcome)[0],
    id_column: one(recipe.id_column),
    predictors: recipe.predictors?.flatMap(predictor),
    validate:
      validate &&
      defined({
        ...validate,
        by: one(validate.by),
        centre: one(validate.centre),
        impute_with: each(validate.impute_with),
        protocol_columns:
          validate.protocol_columns &&
          Object.fromEntries(
            Object.entries(validate.protocol_columns).map(([name, header]) => [
              name,
              one(header) ?? "",
            ]),
          ),
        errors_by: one(validate.errors_by),
        classes: one(validate.classes),
        baseline: each(validate.baseline),
      }),
    develop:
      develop &&
      defined({
        ...develop,
        predictors: candidates(develop.predictors),
        markers: candidates(develop.markers),
        interactions: pairs(develop.interactions, replace),
        features: each(develop.features),
        centre: one(develop.centre),
      }),
    network:
      network &&
      defined({
        ...network,
        predictors: each(network.predictors, node),
        cuts: keys(network.cuts),
        required: pairs(network.required, node),
        forbidden: pairs(network.forbidden, node),
        m1: network.m1 && node(network.m1),
      }),
  });
}

/** The recipe with `header` renamed to `to`. Without `to`, whatever used the header is removed. */
export const renamed = (recipe: Recipe, header: string, to?: string): Recipe =>
  withHeaders(recipe, (one) => (one === header ? to || undefined : one));

/** The headers that the recipe names and the table lacks. */
export async function absentHeaders(table: Table, recipe: Recipe): Promise<AbsentHeader[]> {
  const [headers, names] = [new Set<string>(), new Set<string>()];
  withHeaders(recipe, (header, loose) => {
    (loose ? names : headers).add(header);
    return header;
  });
  const request = { headers: [...headers], headers_or_findings: [...names] };
  const { value } = await table.ask("table.absent_headers", { models: recipe.models }, request);
  return value;
}
