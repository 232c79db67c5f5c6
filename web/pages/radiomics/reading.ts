import type { Case, Extraction, ExtractionSettings, Mark, Region, Scan } from "gynrisk/workbench";
import { messageOf } from "../../../wasm/src/error.ts";

/** What has been measured of the region as it now stands. */
export interface Measured {
  largest?: { slice: number; diameter: number };
  extraction?: Extraction;
  dice?: number;
  /** Why there are no features. */
  problem?: string;
}

const empty: Region = new Uint32Array();

/** One case on the screen: its scan, each reader's region and history, and their features. */
export class Reading {
  readonly case: Case;
  readonly scan: Scan;
  /** The latest measurements, which lag behind the region while `measuring`. */
  measured: Measured = {};
  measuring = false;
  #reader = 0;
  #settings?: ExtractionSettings;
  readonly #regions: Region[];
  readonly #histories = [0, 1].map(() => ({ undo: [] as Region[], redo: [] as Region[] }));
  #edits = Promise.resolve();
  #stale = false;
  readonly #changed: (edited: boolean) => void;

  constructor(one: Case, scan: Scan, regions: Region[], changed: (edited: boolean) => void) {
    this.case = one;
    this.scan = scan;
    this.#regions = regions;
    this.#changed = changed;
  }

  get reader(): number {
    return this.#reader;
  }

  /** The current reader's region. Readers never see each other's. */
  get region(): Region {
    return this.#regions[this.#reader] ?? empty;
  }

  can(step: "undo" | "redo"): boolean {
    return Boolean(this.#histories[this.#reader]?.[step].length);
  }

  measureAs(reader: number, settings?: ExtractionSettings): Promise<void> {
    return this.#inTurn(() => {
      this.#reader = reader;
      this.#settings = settings;
      this.measured = {};
      this.#changed(false);
    });
  }

  /** A mark that `continues` a stroke is undone with it. `mark` is asked when its turn comes. */
  draw(mark: () => Mark, continues = false): Promise<void> {
    return this.#inTurn(async () => {
      const region = await this.scan.draw(mark(), this.region);
      if (!continues) this.#remember();
      this.#set(region);
    });
  }

  replace(region: Region = empty): Promise<void> {
    return this.#inTurn(() => {
      this.#remember();
      this.#set(region);
    });
  }

  step(step: "undo" | "redo"): Promise<void> {
    return this.#inTurn(() => {
      const history = this.#histories[this.#reader];
      const region = history?.[step].pop();
      if (!region) return;
      history?.[step === "undo" ? "redo" : "undo"].push(this.region);
      this.#set(region);
    });
  }

  #remember(): void {
    const history = this.#histories[this.#reader];
    history?.undo.push(this.region);
    history?.redo.splice(0);
  }

  #set(region: Region): void {
    this.#regions[this.#reader] = region;
    this.case.drawn ??= { geometry: this.scan.layout.geometry, regions: [] };
    this.case.drawn.regions[this.#reader] = region;
    this.#changed(true);
  }

  #inTurn(edit: () => Promise<void> | void): Promise<void> {
    this.#edits = this.#edits.then(edit).then(
      () => void this.#follow(),
      (error: unknown) => {
        this.measured = { problem: messageOf(error) };
        this.#changed(false);
      },
    );
    return this.#edits;
  }

  /** Measures the newest region, skipping any that were replaced while a measurement ran. */
  async #follow(): Promise<void> {
    this.#stale = true;
    if (this.measuring) return;
    this.measuring = true;
    this.#changed(false);
    while (this.#stale) {
      this.#stale = false;
      const [reader, settings] = [this.#reader, this.#settings];
      const measured = await this.#measure();
      if (reader === this.#reader && settings === this.#settings) this.measured = measured;
      this.#changed(false);
    }
    this.measuring = false;
  }

  async #measure(): Promise<Measured> {
    const { region, scan } = this;
    const [first = empty, second = empty] = this.#regions;
    const measured: Measured = {};
    if (region.length === 0) return measured;
    try {
      measured.largest = await scan.largestSlice(region);
      if (first.length > 0 && second.length > 0) measured.dice = await scan.dice(first, second);
      measured.extraction = await scan.features(region, this.#settings);
    } catch (error) {
      measured.problem = messageOf(error);
    }
    return measured;
  }
}
