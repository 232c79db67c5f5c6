import type { Engine } from "../engine.ts";
import { type Finding, labelOf, type ModelFile } from "../model-file.ts";

/** Names for the ids in a case's results. */
export class Glossary {
  readonly #engine: Engine;
  readonly #findings: Map<string, Finding>;

  constructor(engine: Engine, models: string[]) {
    const own = models.flatMap((model) => engine.describe(model).findings);
    this.#engine = engine;
    this.#findings = new Map([...engine.catalogue.findings, ...own].map((one) => [one.id, one]));
  }

  knows = (id: string): boolean => this.#findings.has(id);
  finding = (id: string): Finding => this.#findings.get(id) ?? { id };
  label = (id: string): string => labelOf(this.finding(id));
  model = (id: string): ModelFile => this.#engine.describe(id).file;
  band = (model: string, id: string) => this.model(model).bands?.find((band) => band.id === id);
}
