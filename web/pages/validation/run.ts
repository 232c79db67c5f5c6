import type { Recipe, Section, Table, Validation } from "gynrisk/workbench";

/** A finished validation, with all that made it. */
export interface Run {
  table: Table;
  recipe: Recipe;
  result: Validation;
  sections: Section[];
}
