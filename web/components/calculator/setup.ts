import type { Case } from "../../../wasm/src/index.ts";
import type { EpisodeView } from "../episode/samples.ts";
import type { sliderControl } from "./slider.ts";

export interface Setup {
  question?: string;
  models: string[];
  /** The models that have been added to the engine. */
  own: string[];
  /** The one that the unit has chosen to lead. */
  lead?: string;
  unitName?: string;
  /** On the page of a question that has episodes. */
  episodeView?: EpisodeView;
  preset: Case;
  /** Finding ids, or `all`. */
  locked: string[];
  /** The exceptions to `all`. */
  unlocked: string[];
  sliders: string[];
  sliderControl?: typeof sliderControl;
  /** Whether a lesson asks what happens next, and so needs the conclusion and all that it reads. */
  asksAction?: boolean;
  /** True on the site's own pages, which keep the unit's settings and accept two masses. */
  page: boolean;
}

/** Awaits a part that few pages need, and gives the element its styles. */
export type FetchPart = <Part extends { styles: string }>(fetched: Promise<Part>) => Promise<Part>;
