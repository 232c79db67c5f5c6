import { GynriskError } from "../../error.ts";

/** The largest file accepted, in bytes once unpacked. The core limits the rows and cells. */
export const largestFile = 400e6;

export const tooLarge = (what: string, advice = "") =>
  new GynriskError("table_too_large", `${what} is larger than the limit of 400 MB.${advice}`);
