import type { ModelSource } from "../engine.ts";
import { unpacked } from "./gzip.ts";
import { type ModelFile, modelsWithin } from "../model-file.ts";
import { fileText } from "../text.ts";
import { HeldTable } from "./tables/held-table.ts";
import { type Layout, type ReadOptions, readOptionsIn } from "./tables/layout.ts";
import { type Cell, packCells } from "./tables/packed.ts";
import { largestFile, tooLarge } from "./tables/size.ts";
import { type Control, Pool, type PoolOptions } from "./workers/pool.ts";

/** Copies a file one slice at a time, so that it is never in memory three times over. */
async function copyOf(file: Blob): Promise<Blob> {
  const size = 1 << 20;
  const slices: Blob[] = [];
  for (let at = 0; at < file.size; at += size)
    slices.push(new Blob([await file.slice(at, at + size).arrayBuffer()]));
  return new Blob(slices);
}

/** The workers, with the models that have been added. Every method rejects with a `GynriskError`. */
export class Workbench {
  readonly version: string;
  /** How each area of the API reaches its operations. */
  readonly pool: Pool;
  readonly #added = new Map<string, string>();
  #tables = 0;

  constructor(pool: Pool, version: string) {
    this.pool = pool;
    this.version = version;
  }

  /** Checks a model file and runs its worked examples. From then on its id names it. */
  async addModel(source: ModelSource): Promise<ModelFile> {
    const isFile = typeof source === "string" || source instanceof Uint8Array;
    const input = isFile ? fileText(source) : JSON.stringify(source);
    const known = [...this.#added.values()].includes(input);
    if (!known) {
      const { value } = await this.pool.ask(
        { operation: "model.add", input },
        {},
        ({ value: id }) => id,
      );
      this.#added.set(value, input);
    }
    const file = JSON.parse(input) as ModelFile;
    if (modelsWithin(file).every(({ format }) => format > 1)) return file;
    // The file is in format 1, so return the version that the core has migrated.
    const [model] = [...this.#added].find(([, text]) => text === input) ?? [file.id];
    const { value } = await this.pool.ask({ operation: "describe", request: { model } });
    return value.file;
  }

  /** The file of a model that was added; nothing for one that is built in. */
  addedModel(id: string): ModelFile | undefined {
    const text = this.#added.get(id);
    return text === undefined ? undefined : (JSON.parse(text) as ModelFile);
  }

  /** Reads delimited text, xlsx, xls or ods. Rejects with `ChoiceNeeded` if it must be told how. */
  async openTable(
    content: Blob | Uint8Array | string,
    options: ReadOptions = {},
    control?: Control,
  ): Promise<HeldTable<Workbench>> {
    const given = await unpacked(
      content instanceof Blob ? content : new Blob([content as BlobPart]),
      largestFile,
    );
    if (!given) throw tooLarge("The file");
    // A copy, since it is read again after a cancel, and a file on disk may have changed by then.
    const file = given === content ? await copyOf(given) : given;
    const table = ++this.#tables;
    const request = { table, ...readOptionsIn(options) };
    const { value } = await this.pool.ask(
      { operation: "table.open", request, file },
      control,
      () => table,
    );
    return new HeldTable(this, table, value);
  }

  /** A table that was made here from another, as tables/packed.ts has its rows. */
  async holdTable(input: string, { separator, notes }: Layout): Promise<HeldTable<Workbench>> {
    const table = ++this.#tables;
    const request = { table, header_row: 1, separator, notes };
    const { value } = await this.pool.ask(
      { operation: "table.finish", request, input },
      {},
      () => table,
    );
    return new HeldTable(this, table, { ...value, separator });
  }

  /** These rows as an xlsx workbook, whose one sheet has this name. */
  async workbookOf(rows: Cell[][], sheet: string): Promise<Uint8Array<ArrayBuffer>> {
    const request = { sheet, rows: rows.length };
    const input = new TextEncoder().encode(packCells(rows));
    return (await this.pool.ask({ operation: "table.write", request, input })).output;
  }

  /** Ends the workers and frees their memory. Node exits without it. */
  close(): void {
    this.pool.close();
  }
}

/** Starts a workbench. It rejects if its WebAssembly cannot run here, or gets a known answer wrong. */
export async function loadWorkbench(options: PoolOptions = {}): Promise<Workbench> {
  const pool = new Pool(options);
  return new Workbench(pool, (await pool.ask({ operation: "version" })).value);
}
