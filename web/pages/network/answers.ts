import {
  type Evidence,
  type Exploration,
  exploreNetwork,
  networkSensitivity,
  type PosteriorInterval,
  posteriorInterval,
  type Sensitivity,
  type Workbench,
} from "gynrisk/workbench";
import { messageOf } from "../../../wasm/src/error.ts";
import { unfinished, type Version } from "./version.ts";

/** All that the page shows of one version under one set of evidence. */
export interface Answers {
  exploration?: Exploration;
  /** Why the network gave no probabilities. */
  unexplored?: string;
  /** Either is a text if it could not be worked out, and says why. */
  interval?: PosteriorInterval | string;
  sensitivity?: Sensitivity | string;
}

/** There are none while a table is unfinished: they would be those of numbers that are not shown. */
export async function answersOf(
  workbench: Workbench,
  version: Version,
  evidence: Evidence,
  withSensitivity: boolean,
): Promise<Answers> {
  if (unfinished(version).some(({ key }) => key !== "edges")) return {};
  const { network } = version;
  const exploration = await exploreNetwork(workbench, network, evidence).catch(messageOf);
  if (typeof exploration === "string") return { unexplored: exploration };
  const answers: Answers = { exploration };
  if (Object.hasOwn(evidence, network.target)) return answers;
  if (network.nodes.some(({ support }) => support))
    answers.interval = await posteriorInterval(workbench, network, evidence).catch(messageOf);
  if (withSensitivity)
    answers.sensitivity = await networkSensitivity(workbench, network, evidence).catch(messageOf);
  return answers;
}
