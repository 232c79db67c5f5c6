export { readCase, writeCase, type CaseFile } from "./case-file.ts";
export type { AssessOptions, Engine, ModelSource } from "./engine.ts";
export { GynriskError } from "./error.ts";
export { fhirBundle, type FhirBundle, type FhirOptions } from "./fhir.ts";
export { load, type LoadOptions } from "./load.ts";
export type * from "./model-file.ts";
export { reference, type Block, type Cell, type Chapter } from "./reference.ts";
export { reportText } from "./report.ts";
export type * from "./results.ts";
