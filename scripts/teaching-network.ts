// Prints the model file of the teaching network. From the project's root:
//
//   node scripts/teaching-network.ts | prettier --parser json \
//     > core/catalogue/models/pul-teaching-network.json
//
// The worked examples are pyAgrum's answers. After changing a table, run this, then
// tests/reference/teaching_network.py, then this again.

import { readFileSync } from "node:fs";
import { nodes } from "./teaching-network/nodes.ts";

interface Reference {
  source: string;
  cases: {
    example: boolean;
    findings: Record<string, number | string>;
    posteriors: { outcome: { ectopic: number } };
  }[];
}

const reference = JSON.parse(
  readFileSync(new URL("../tests/reference/teaching_network.json", import.meta.url), "utf8"),
) as Reference;

const model = {
  format: 2,
  id: "pul-teaching-network",
  version: "1.1.0",
  name: "Teaching network",
  summary:
    "An illustrative Bayesian network that shows how findings shift the probable outcome of a pregnancy of unknown location.",
  evidence: "illustrative",
  question: "pul",
  event: "an ectopic pregnancy",
  citation:
    "After Gevaert O et al. Predicting the outcome of pregnancies of unknown location: Bayesian networks with expert prior information compared to logistic regression. Hum Reprod 2006;21(7):1824-1831. doi:10.1093/humrep/del083",
  checked:
    "Tested against the outcome frequencies, cut points, trends and accuracy that the paper's text reports, and against pyAgrum for the arithmetic. It has never been checked against patients.",
  population: {
    description:
      "For teaching only. The outcome frequencies are those of 856 women with a pregnancy of unknown location at one London unit, from 2001 to 2004, without those whose pregnancy of unknown location persisted.",
    exclusions: [
      {
        when: "hours_between < 48 or hours_between > 56",
        asked: true,
        title: "The samples are mistimed",
        level: "intermediate",
        text: "The samples are not 48 to 56 hours apart, so the network does not apply and nothing is extrapolated. No result excludes an ectopic pregnancy.",
      },
    ],
  },
  steps: [{ name: "pul", network: { target: "outcome", nodes } }],
  result: {
    risk: "pul.ectopic",
    probabilities: [
      { outcome: "failing", label: "Failing", value: "pul.failing" },
      { outcome: "intrauterine", label: "Intrauterine", value: "pul.intrauterine" },
      { outcome: "ectopic", label: "Ectopic", value: "pul.ectopic" },
    ],
    marks: [{ at: 0.13, label: "The paper's threshold" }],
  },
  notes: [
    { text: "This network is illustrative: it is not the paper's, and its tables are assumed." },
    { text: "No result excludes an ectopic pregnancy." },
    { text: "Symptoms outrank every number." },
    { text: "Unless their times are given, the samples are taken to be 48 hours apart." },
  ],
  caveats: [
    "The paper's probability tables were not available, so its networks are not reproduced here.",
    "Only the outcome frequencies, the cut points of the hCG ratio and of progesterone at 48 h, and the gestation cut point of 35 days are published.",
    "The edges are assumed, within the paper's finding that the hCG ratio, progesterone at 48 h and gestation separate the outcome from every other finding.",
    "The tables of the hCG ratio, progesterone at 48 h and gestation were tuned to the paper's trends, AUC, sensitivity and specificity, so agreement with those figures is a fit and not a validation.",
    "The tables of the hCG ratio and progesterone at 0 h are assumed, and kept near figures from other cohorts.",
    "The tables of age, endometrial thickness, bleeding, pain, free fluid and the midline echo are assumed and rest on no data.",
    "Age and pain are unconnected and change nothing here, although pain matters in a patient.",
    "Bleeding, free fluid, endometrial thickness and the midline echo change nothing once the hCG ratio is known, although bleeding and free fluid matter in a patient.",
    "Progesterone at 0 h changes nothing once progesterone at 48 h is known.",
    "Progesterone supplements are not allowed for.",
    "Measurements are cut into states, so the result jumps at a cut point, and a value at a cut point belongs to the state above.",
    "The threshold of 0.13 was chosen for the paper's network and guides no decision here.",
  ],
  examples: reference.cases
    .filter(({ example }) => example)
    .map(({ findings, posteriors }) => ({
      source: reference.source,
      findings,
      risk: Number(posteriors.outcome.ectopic.toFixed(9)),
      tolerance: 1e-6,
    })),
};

console.log(JSON.stringify(model, null, 2));
