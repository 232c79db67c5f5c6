// docs/networks.md gives the meaning of these.
import type { ModelFile, Network } from "../../model-file.ts";

export type * from "../../generated/replies/network.ts";

/** A network as a plain value. Those that the API returns are frozen. */
export interface NetworkModel
  extends
    Network,
    Partial<Pick<ModelFile, "checked" | "population" | "findings" | "checks" | "performance">> {
  name: string;
  /** The state of the target whose probability is the risk. */
  event: string;
  threshold?: number;
  /** As in a model file. */
  provenance?: object;
  question?: string;
  extensions?: object;
  illustrative?: true;
  /** How much of it is prior, and what is assumed or synthetic. Show it with any result. */
  origin?: string[];
  /** By node, the unit of its cut points and of a bare number as evidence. */
  units?: Record<string, string>;
}

/** By node, a state or a measurement. */
export type Evidence = Record<string, string | number | boolean | null | undefined>;

/** `text` is rows of cells, as a spreadsheet copies them. */
export type NetworkEdit =
  | { kind: "name" | "add_node"; name: string }
  | { kind: "rename_node"; node: string; name: string }
  | { kind: "remove_node"; node: string }
  | { kind: "add_edge" | "remove_edge"; from: string; to: string }
  | { kind: "states"; node: string; states: string[] }
  | { kind: "cuts"; node: string; cuts: (number | string)[] }
  | { kind: "finding"; node: string; finding?: string }
  | { kind: "table"; node: string; text: string }
  | { kind: "edge_probabilities"; text?: string; drawn?: number; others?: number }
  | { kind: "target"; node: string; event?: string }
  | { kind: "threshold"; threshold?: number };
