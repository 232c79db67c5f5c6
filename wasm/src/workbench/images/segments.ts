import { GynriskError } from "../../error.ts";
import { ChoiceNeeded } from "../workers/messages.ts";
import type { Segment } from "./volumes.ts";

/** The segment with this label or name, or else the only one. */
export function chosenSegment<One extends Segment>(all: One[], label?: number | string): One {
  if (all.length === 0) throw new GynriskError("empty_region", "The file holds no region.");
  const plain = (name: unknown) => String(name).trim().toLowerCase();
  const byLabel = all.filter((one) => plain(one.label) === plain(label));
  const byName = all.filter(({ name }) => name && plain(name) === plain(label));
  const [one, another] = label === undefined ? all : byLabel.length > 0 ? byLabel : byName;
  if (one && !another) return one;
  const cause =
    label === undefined
      ? "The mask holds more than one label."
      : `The mask has no one label “${label}”.`;
  const choices = all.map((other) => ({ value: String(other.label), preview: other.name }));
  throw new ChoiceNeeded(`${cause} Choose the lesion's.`, "label", choices);
}
