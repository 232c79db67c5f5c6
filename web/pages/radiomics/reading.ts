import {
  type Case,
  type Extraction,
  type ExtractionSettings,
  isSameRegion,
  type Mark,
  type Region,
  type RegionExtent,
  type Scan,
} from "gynrisk/workbench";
import { messageOf } from "../../../wasm/src/error.ts";

/** What has been measured of a region. */
export interface Measured {
  region?: Region;
  largest?: { slice: number; diameter: number };
  extent?: RegionExtent;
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
  /** What there is to say about the last edit, such as why it failed. */
  notice?: string;
  /** Set by an edit that reaches across slices, until the viewer has shown it from the side. */
  wantsSections = false;
  #reader = 0;
  #settings?: ExtractionSettings;
  readonly #regions: Region[];
  /** By reader, what the case held on opening, which it holds again when every edit is undone. */
  readonly #opened: { region: Region; drawn?: Region }[];
  readonly #histories = [0, 1].map(() => ({ undo: [] as Region[], redo: [] as Region[] }));
  #edits = Promise.resolve();
  #stale = false;
  readonly #changed: () => void;

  constructor(one: Case, scan: Scan, regions: Region[], changed: () => void) {
    this.case = one;
    this.scan = scan;
    this.#regions = regions;
    this.#opened = regions.map((region, reader) => ({ region, drawn: one.drawn?.regions[reader] }));
    this.#changed = changed;
  }

  get reader(): number {
    return this.#reader;
  }

  /** The current reader's region. Readers never see each other's. */
  get region(): Region {
    return this.#regions[this.#reader] ?? empty;
  }

  /** Settles when every edit so far has been made. */
  get settled(): Promise<void> {
    return this.#edits;
  }

  can(step: "undo" | "redo"): boolean {
    return Boolean(this.#histories[this.#reader]?.[step].length);
  }

  measureAs(reader: number, settings?: ExtractionSettings): Promise<void> {
    return this.#inTurn(() => {
      this.#reader = reader;
      this.#settings = settings;
      this.measured = {};
    });
  }

  /** An edit that `continues` a stroke is undone with it. `change` is asked when its turn comes. */
  edit(change: (region: Region) => Promise<Region> | Region, continues = false): Promise<void> {
    return this.#inTurn(async () => {
      const region = await change(this.region);
      if (!continues) this.#remember();
      this.#set(region);
    });
  }

  draw(mark: () => Mark, continues = false): Promise<void> {
    return this.edit((region) => this.scan.draw(mark(), region), continues);
  }

  replace(region: Region = empty): Promise<void> {
    return this.edit(() => region);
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
    const [{ geometry, fingerprint }, opened] = [this.scan.layout, this.#opened[this.#reader]];
    this.#regions[this.#reader] = region;
    const regions = [...(this.case.drawn?.regions ?? [])];
    regions[this.#reader] = opened && isSameRegion(region, opened.region) ? opened.drawn : region;
    this.case.drawn = { geometry, fingerprint, regions };
  }

  #inTurn(edit: () => Promise<void> | void): Promise<void> {
    const attempt = async () => {
      this.notice = undefined;
      try {
        await edit();
        void this.#follow();
      } catch (error) {
        this.notice = messageOf(error);
      }
      this.#changed();
    };
    return (this.#edits = this.#edits.then(attempt));
  }

  /** Measures the newest region, skipping any that were replaced while a measurement ran. */
  async #follow(): Promise<void> {
    this.#stale = true;
    if (this.measuring) return;
    this.measuring = true;
    while (this.#stale) {
      this.#stale = false;
      const [reader, settings] = [this.#reader, this.#settings];
      const measured = await this.#measure();
      if (reader === this.#reader && settings === this.#settings) this.measured = measured;
      this.#changed();
    }
    this.measuring = false;
  }

  async #measure(): Promise<Measured> {
    const { region, scan } = this;
    const [first = empty, second = empty] = this.#regions;
    const measured: Measured = { region };
    if (region.length === 0) return measured;
    try {
      measured.largest = await scan.largestSlice(region);
      measured.extent = await scan.extent(region);
      if (first.length > 0 && second.length > 0) measured.dice = await scan.dice(first, second);
      measured.extraction = await scan.features(region, this.#settings);
    } catch (error) {
      measured.problem = messageOf(error);
    }
    return measured;
  }
}
