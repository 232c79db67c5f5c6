// Which of the scans among a case's files to open.
import { GynriskError } from "../../error.ts";
import { isSameGrid } from "../radiomics/region.ts";
import type { DrawnOn, ScanLayout } from "../radiomics/types.ts";
import { ChoiceNeeded } from "../workers/messages.ts";
import type { Pixels } from "./pixels.ts";

/** A scan whose grid the core has accepted, and whose slices are still to be read. */
export interface Begun {
  layout: ScanLayout;
  slices: () => AsyncIterable<Pixels>;
  wasPlacedOtherwise?: boolean;
}

/** A DICOM series or one of its phases, or a NIfTI or NRRD file. Users number them from 1. */
export interface Candidate {
  description: string;
  /** Series Instance UID, which never leaves the worker. */
  identifier?: string;
  isLocaliser?: boolean;
  begin: () => Begun | Promise<Begun>;
}

/** Those that are worth asking about. A localiser is, only if there is nothing else. */
export function offered(all: Candidate[]): Candidate[] {
  const scans = all.filter(({ isLocaliser }) => !isLocaliser);
  return scans.length > 0 ? scans : all;
}

export const numberOf = (all: Candidate[], one: Candidate) => String(all.indexOf(one) + 1);

/** The one with this number, or else the only one of `among`. An empty text asks for a choice. */
export function chosen(all: Candidate[], series?: string, among = offered(all)): Candidate {
  const one = series === undefined && among.length === 1 ? among[0] : all[Number(series) - 1];
  if (one) return one;
  const choices = among.map((other) => ({
    value: numberOf(all, other),
    preview: other.description,
  }));
  const absent = series ? `There is no series ${series}. ` : "";
  throw new ChoiceNeeded(
    `${absent}The files hold ${among.length} series. Choose one.`,
    "series",
    choices,
  );
}

/**
 * Those on whose grid some regions could have been drawn, with the one that `series` numbers first.
 * Regions with a fingerprint need only the same size, since the voxels will decide.
 */
export async function fitting(all: Candidate[], drawn: DrawnOn, series?: string) {
  const fits: Candidate[] = [];
  const likeliest =
    all[Number(series) - 1] ?? (offered(all).length === 1 ? offered(all)[0] : undefined);
  let failure: GynriskError | undefined;
  for (const one of all) {
    try {
      const { layout, wasPlacedOtherwise } = await one.begin();
      const hasSize = String(layout.geometry.size) === String(drawn.geometry.size);
      const sizeDecides = drawn.fingerprint !== undefined || wasPlacedOtherwise;
      if (sizeDecides ? hasSize : isSameGrid(layout.geometry, drawn.geometry)) fits.push(one);
    } catch (error) {
      if (!(error instanceof GynriskError)) throw error;
      if (one === likeliest) failure = error;
    }
  }
  // A series that has lost a slice is the cause to name, not the regions.
  if (failure && (fits.length === 0 || !drawn.fingerprint)) throw failure;
  return fits.sort((a, b) => Number(b === likeliest) - Number(a === likeliest));
}
