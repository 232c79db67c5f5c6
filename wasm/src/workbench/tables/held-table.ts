import type { Inspection, Scores, Values } from "../../generated/replies/cohort.ts";
import type { ModelSource } from "../../engine.ts";
import { checkRecipe, type Recipe } from "../cohort/recipe.ts";
import type { Layout, TableFormat } from "./layout.ts";
import { today } from "../today.ts";
import type { Control, ExportControl, Pool } from "../workers/pool.ts";

/** What a table needs of the workbench that opened it. */
export interface TableOwner {
  readonly pool: Pool;
  addModel(source: ModelSource): Promise<unknown>;
}

/** A table that a worker holds. */
export class HeldTable<Owner extends TableOwner> {
  readonly workbench: Owner;
  readonly layout: Layout;
  readonly #id: number;

  constructor(workbench: Owner, id: number, layout: Layout) {
    this.workbench = workbench;
    this.#id = id;
    this.layout = layout;
  }

  /** The start of a request about this table. It adds any models that the recipe carries. */
  async subject(given: Recipe): Promise<{ table: number; recipe: Recipe; date: string }> {
    const { models, ...recipe } = checkRecipe(given);
    for (const model of Object.values(models ?? [])) await this.workbench.addModel(model);
    return { table: this.#id, recipe, date: today() };
  }

  /** An operation of the core on this table, as the recipe reads it. */
  async ask<Name extends string>(
    operation: Name,
    recipe: Recipe,
    more: object = {},
    control?: ExportControl,
  ) {
    const request = { ...(await this.subject(recipe)), ...more };
    return this.workbench.pool.ask({ operation, request }, control);
  }

  /** Which column stands for each finding, which models can be scored, and what is amiss. */
  async inspect(recipe: Recipe = {}, control?: Control): Promise<Inspection> {
    return (await this.ask("table.inspect", recipe, {}, control)).value;
  }

  /** A column's values. `asWritten` keeps apart those that differ only in case or spelling. */
  async values(column: string, asWritten = false): Promise<Values> {
    return (await this.ask("table.values", {}, { column, as_written: asWritten })).value;
  }

  async score(
    recipe: Recipe = {},
    { values = true, ...control }: Control & { values?: boolean } = {},
  ): Promise<Scores> {
    return (await this.ask(values ? "table.scores" : "table.score", recipe, {}, control)).value;
  }

  /**
   * The kept rows as a file: the table's own columns, then each result or the reason for none. As
   * JSON, it is what `score` returns.
   */
  async exportScores(
    recipe: Recipe = {},
    format: TableFormat | "json" = "csv",
    control?: ExportControl,
  ) {
    return (await this.ask("table.export", recipe, { format }, control)).output;
  }

  async close(): Promise<void> {
    this.workbench.pool.forget(this.#id);
    await this.workbench.pool.ask({ operation: "table.close", request: { table: this.#id } });
  }
}
