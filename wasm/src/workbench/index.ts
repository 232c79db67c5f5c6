export { GynriskError } from "../error.ts";
export type * from "../generated/options/develop.ts";
export type * from "../generated/options/network.ts";
export type * from "../generated/replies/network.ts";
export type * from "../generated/values/network.ts";
export type {
  AucOptions,
  ImputeOptions,
  RecalibrateOptions,
  ValidateOptions,
} from "../generated/options/validate.ts";
export type { AbsentHeader } from "../generated/replies/table.ts";
export * from "./cohort/cohort.ts";
export * from "./cohort/gate.ts";
export * from "./option-schema.ts";
export * from "./cohort/recipe-headers.ts";
export * from "./cohort/recipe.ts";
export * from "./report/cautions.ts";
export * from "./report/document.ts";
export * as format from "./report/format.ts";
export * from "./report/plot.ts";
export * from "./tables/table.ts";
export { type Layout, type ReadOptions, readOptionsIn, type TableFormat } from "./tables/layout.ts";
export { loadWorkbench, type Workbench } from "./workbench.ts";
export { ChoiceNeeded, type Choice, OptionError } from "./workers/messages.ts";
export type { Control, ExportControl, PoolOptions } from "./workers/pool.ts";

// The exports of each area of the workbench.
export { exampleCohort } from "./examples/example-cohort.ts";
export * from "./studies/network-learning.ts";
export * from "./studies/network.ts";
export * from "./report/network.ts";
export * from "./report/network-uncertainty.ts";
export * from "./radiomics/cases.ts";
export * from "./radiomics/feature-table.ts";
export { isSameRegion, onSlice, type Region } from "./radiomics/region.ts";
export * from "./radiomics/regions-file.ts";
export * from "./radiomics/renamed-cases.ts";
export * from "./radiomics/scan.ts";
export * from "./radiomics/signature.ts";
export * from "./radiomics/stability.ts";
export type * from "./radiomics/types.ts";
export { accuracyTable, rocPlot } from "./report/discrimination.ts";
export { qualityTable } from "./report/sample.ts";
export * from "./report/validation.ts";
export type * from "../generated/replies/validate.ts";
export * from "./studies/validation.ts";
export type * from "../generated/options/protocol.ts";
export type * from "../generated/options/size.ts";
export type * from "../generated/replies/imputation.ts";
export type * from "../generated/replies/pool.ts";
export type * from "../generated/replies/size.ts";
export { exampleSummaries } from "./examples/example-summaries.ts";
export * from "./studies/imputation.ts";
export * from "./studies/pooling.ts";
export { kindOfSavedFile } from "./saved-file.ts";
export type { About } from "./report/about.ts";
export * from "./report/manuscript.ts";
export { poolReport, poolSections } from "./report/pool.ts";
export { protocolTable, summaryBlocks } from "./report/protocol.ts";
export * from "./report/sample-size.ts";
export * from "./report/word.ts";
export { pngOf } from "#raster";
export type * from "../generated/replies/develop.ts";
export {
  develop,
  developmentSize,
  externalRecipe,
  filesOf,
  lasso,
  type Lasso,
  methods,
  survey,
  validateExternally,
} from "./studies/development.ts";
export * from "./examples/example-studies.ts";
export * from "./studies/nomogram.ts";
export * from "./studies/definition.ts";
export { byOutcome, correlationTable, formNames, rowsUsed } from "./report/candidates.ts";
export * from "./report/development.ts";
export * from "./report/development-manuscript.ts";
export * from "./report/nomogram.ts";
