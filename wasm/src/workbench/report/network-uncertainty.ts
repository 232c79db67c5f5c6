// What one answer of a network rests on, in words and tables.
import type { PosteriorInterval, Sampling, Sensitivity } from "../../generated/replies/network.ts";
import type { NetworkModel } from "../../generated/values/network.ts";
import type { Block, Grid, Section } from "./document.ts";
import { count, percent, significant } from "./format.ts";
import { titleIn } from "./network.ts";

export const samplingText = ({ samples, effective_samples, largest_error }: Sampling) =>
  `The network is too densely connected for every answer to be exact. Those marked ≈ come from ${count(samples)} samples, worth ${count(Math.round(effective_samples))}, and their standard error is at most ${significant(2)(100 * largest_error)} percentage points.`;

export function intervalText({ low, high, without_counts }: PosteriorInterval): string {
  const exact = without_counts
    ? ` It takes the tables of ${new Intl.ListFormat("en-GB").format(without_counts)} as exact, since they have no counts.`
    : "";
  return `95% credible interval ${low.text} to ${high.text}, from the counts behind the tables, given these edges.${exact}`;
}

function entriesGrid(network: NetworkModel, { risk, entries }: Sensitivity): Grid {
  const isLearned = entries.some(({ prior_share }) => prior_share !== undefined);
  const hasThreshold = network.threshold !== undefined;
  const row = (entry: Sensitivity["entries"][number]) => {
    const { parents = [] } = network.nodes.find(({ name }) => name === entry.node) ?? {};
    const given = parents.map((name, at) => `${titleIn(network, name)}: ${entry.given[at] ?? ""}`);
    return [
      `${titleIn(network, entry.node)}: ${entry.state}${given.length > 0 ? `, given ${given.join(" and ")}` : ""}`,
      significant(3)(entry.probability),
      entry.odds_halved.text,
      entry.odds_doubled.text,
      ...(hasThreshold ? [significant(3)(entry.meets_threshold_at)] : []),
      ...(isLearned ? [percent(entry.prior_share ?? 1)] : []),
    ];
  };
  return {
    caption: `What moves ${risk.text} most`,
    head: [
      "Entry",
      "Value",
      "Half odds",
      "Twice odds",
      ...(hasThreshold ? ["Meets the threshold at"] : []),
      ...(isLearned ? ["Prior’s share"] : []),
    ],
    rows: entries.map(row),
    note: "The answer at half and at twice an entry’s odds. One entry changes at a time, and the rest of its row keep their proportions. An entry of 0 or 1 is not varied.",
  };
}

function weightsBlock(network: NetworkModel, { prior_weights }: Sensitivity): Block {
  if (!prior_weights)
    return {
      text: network.nodes.some(({ support }) => support)
        ? "The prior’s weight cannot be varied: a table was edited by hand, or the file does not have the prior’s tables."
        : "The network has no counts of cases, so there is no prior’s weight to vary.",
    };
  return {
    caption: "The answer by the prior’s weight",
    head: ["Cases that the prior is worth", "Answer"],
    rows: prior_weights.map(({ factor, cases, risk }) => [
      cases === undefined
        ? "The prior alone"
        : `${significant(6)(cases)}${factor === 1 ? ", as learned" : ""}`,
      risk.text,
    ]),
    note: "The edges and the counts of real cases stay as they were learned.",
  };
}

export const sensitivitySection = (network: NetworkModel, found: Sensitivity): Section => ({
  id: "sensitivity",
  title: `What the probability of ${titleIn(network, network.target)}: ${network.event} rests on`,
  blocks: [
    found.entries.length > 0
      ? entriesGrid(network, found)
      : { text: "No entry between 0 and 1 moves the answer." },
    weightsBlock(network, found),
  ],
});
