import { GynriskError } from "../../error.ts";
import type {
  IntervalOptions,
  NetworkFormat,
  SensitivityOptions,
} from "../../generated/options/network.ts";
import type {
  Exploration,
  Inference,
  LookUp,
  PosteriorInterval,
  Sensitivity,
} from "../../generated/replies/network.ts";
import type { Evidence, NetworkEdit, NetworkModel } from "../../generated/values/network.ts";
import type { ModelFile, ModelFileFormat1 } from "../../model-file.ts";
import { unpacked } from "../gzip.ts";
import { csvLines } from "../tables/csv.ts";
import { decodedPieces } from "../tables/decoding.ts";
import type { Workbench } from "../workbench.ts";
import type { Request } from "../workers/messages.ts";
import type { Control } from "../workers/pool.ts";

const largestFile = 64e6;

/** A worker keeps the latest network compiled. Only a frozen one can be known again by its key. */
const keys = new WeakMap<NetworkModel, number>();
let lastKey = 0;

function freeze(value: unknown): void {
  if (typeof value === "object" && value) Object.values(Object.freeze(value)).forEach(freeze);
}

function owned(network: NetworkModel): NetworkModel {
  freeze(network);
  keys.set(network, ++lastKey);
  return network;
}

const send = <Name extends string>(
  workbench: Workbench,
  operation: Name,
  network: NetworkModel,
  request: object,
) => workbench.pool.ask({ operation, request, input: JSON.stringify(network) });

async function query<Name extends string>(
  workbench: Workbench,
  network: NetworkModel,
  given: Request<Name>,
  control?: Control,
) {
  const key = keys.get(network) ?? ++lastKey;
  const ask = () => workbench.pool.ask({ ...given, request: { ...given.request, key } }, control);
  try {
    return await ask();
  } catch (error) {
    if (!(error instanceof GynriskError) || error.code !== "not_compiled") throw error;
    // Queued together, so that no other network can come between them.
    return (await Promise.all([send(workbench, "network.compile", network, { key }), ask()]))[1];
  }
}

/**
 * Reads BIF, Hugin NET, XDSL, XMLBIF or a model file; or, given `{ model }`, the model with that id.
 * Bytes that are not UTF-8 are rejected with `ChoiceNeeded` until their `encoding` is given.
 */
export async function openNetwork(
  workbench: Workbench,
  source: string | Uint8Array | ModelFile | ModelFileFormat1 | { model: string },
  { encoding }: { encoding?: string } = {},
): Promise<NetworkModel> {
  const ask = async (given: Omit<Request, "operation">) =>
    owned((await workbench.pool.ask({ operation: "network.read", ...given })).value);
  if (typeof source !== "string" && !(source instanceof Uint8Array))
    return ask("model" in source ? { request: source } : { input: JSON.stringify(source) });
  const file = await unpacked(new Blob([source as BlobPart]), largestFile);
  if (!file)
    throw new GynriskError("network_too_large", "The file is larger than the limit of 64 MB.");
  let input = "";
  for await (const { text } of decodedPieces(file, 1 << 20, encoding)) input += text;
  return ask({ input });
}

export async function writeNetwork(
  workbench: Workbench,
  network: NetworkModel,
  format?: NetworkFormat,
): Promise<string> {
  return new TextDecoder().decode(
    (await send(workbench, "network.write", network, { format })).output,
  );
}

/** A new network; the given one is left as it was. */
export async function editNetwork(
  workbench: Workbench,
  network: NetworkModel,
  edit: NetworkEdit,
): Promise<NetworkModel> {
  return owned((await send(workbench, "network.edit", network, { edit })).value);
}

/** Rejects with `impossible_evidence`, naming the findings that contradict each other. */
export async function infer(
  workbench: Workbench,
  network: NetworkModel,
  evidence: Evidence = {},
): Promise<Inference> {
  return (await query(workbench, network, { operation: "network.infer", request: { evidence } }))
    .value;
}

/** From each case's state of each node, -1 where it is unobserved, to each case's posteriors, node after node. */
export async function inferCases(
  workbench: Workbench,
  network: NetworkModel,
  states: Int16Array,
): Promise<Float64Array> {
  const input = new Uint8Array(states.slice().buffer);
  return new Float64Array(
    (await query(workbench, network, { operation: "network.infer_cases", input })).output.buffer,
  );
}

export async function exploreNetwork(
  workbench: Workbench,
  network: NetworkModel,
  evidence: Evidence = {},
): Promise<Exploration> {
  return (await query(workbench, network, { operation: "network.explore", request: { evidence } }))
    .value;
}

/** The table entries that move the event's probability most, and how it shifts with the prior's weight. */
export async function networkSensitivity(
  workbench: Workbench,
  network: NetworkModel,
  evidence: Evidence = {},
  options: SensitivityOptions = {},
  control?: Control,
): Promise<Sensitivity> {
  const request = { ...options, evidence };
  return (await query(workbench, network, { operation: "network.sensitivity", request }, control))
    .value;
}

/** The event's 95% credible interval, from a learned network's counts. Otherwise rejects with `not_learned`. */
export async function posteriorInterval(
  workbench: Workbench,
  network: NetworkModel,
  evidence: Evidence = {},
  options: IntervalOptions = {},
  control?: Control,
): Promise<PosteriorInterval> {
  const request = { ...options, evidence };
  return (await query(workbench, network, { operation: "network.interval", request }, control))
    .value;
}

/** The probability of the event for every combination of the target's Markov blanket. */
export async function lookUpTable(
  workbench: Workbench,
  network: NetworkModel,
  control?: Control,
): Promise<LookUp> {
  return (await query(workbench, network, { operation: "network.look_up" }, control)).value;
}

/** Synthetic cases, as CSV. */
export async function sampleNetwork(
  workbench: Workbench,
  network: NetworkModel,
  rows: number,
  seed?: number,
): Promise<string> {
  return csvLines((await send(workbench, "network.sample", network, { rows, seed })).value);
}
