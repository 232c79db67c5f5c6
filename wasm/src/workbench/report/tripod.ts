// The items of TRIPOD+AI (Collins 2024), with what a report can say of each.
import type { Section } from "./document.ts";

/** Each item's topic, and what only its authors can supply. */
const items = {
  "1, 2": ["Title and abstract", "write them"],
  "3, 4": [
    "Background and objectives",
    "give the clinical setting, the users, known inequalities and the aims",
  ],
  "5a": ["Source of the data", "describe it, and how well it stands for the intended patients"],
  "5b": ["Dates", "give the first and last dates of recruitment"],
  "6a": ["Setting and centres", "say where, and at what level of care"],
  "6b, 6c": ["Eligibility and treatment", "describe them"],
  "7": ["Preparing the data", "add any cleaning that was done beforehand"],
  "8a": ["Outcome", "define it, and say how and when it was established"],
  "8b, 8c": ["Assessing the outcome", "say who did, and whether blind to the predictors"],
  "9a, 9b": ["Predictors", "say how and when each was measured"],
  "9c": ["Assessing the predictors", "say who did"],
  "10": ["Sample size", "justify it; gynrisk’s sample-size calculator can help"],
  "11": ["Missing data", "say why values are missing"],
  "12a to 12c": ["Building a model", ""],
  "12d, 23b": ["Differences between centres", ""],
  "12e": ["Measures of performance", ""],
  "12f, 24": ["Updating a model", ""],
  "12g": ["How the risks were worked out", ""],
  "13": ["Class imbalance", ""],
  "14": ["Fairness", "say which groups matter, and why"],
  "15": ["Output and thresholds", "justify the thresholds"],
  "16, 20c": [
    "Against the development data",
    "compare the setting, the patients and the outcome with the original study’s",
  ],
  "17": ["Ethical approval", "name the committee, and describe consent"],
  "18a to 18e": [
    "Open science",
    "give funding, conflicts, protocol, registration and data sharing",
  ],
  "18f": ["Code", "say where it can be had"],
  "19": ["Patient and public involvement", "describe it, or say that there was none"],
  "20a": ["Flow of patients", "add those who were left out before the table was made"],
  "20b": ["Characteristics", ""],
  "21": ["Numbers in each analysis", ""],
  "22": ["The model", ""],
  "23a": ["Performance", ""],
  "25, 26": ["Interpretation and limitations", "write them"],
  "27a": ["Poor or unavailable inputs", "say what a user should do then"],
  "27b, 27c": ["Users and next steps", "describe them"],
} as const;

/** What the report says of some items. An answer may hold its own "[Authors: …]". */
export type TripodAnswers = Partial<Record<keyof typeof items, string>>;

export function tripodSection(answers: TripodAnswers): Section {
  const rows = Object.entries(items)
    .sort(([a], [b]) => parseInt(a) - parseInt(b))
    .map(([item, [topic, task]]) => {
      const answer = answers[item as keyof typeof items];
      const left = task || (answer ? "" : "complete this, if it applies");
      return [item, topic, [answer, left && `[Authors: ${left}.]`].filter(Boolean).join(" ")];
    });
  return {
    id: "tripod",
    title: "TRIPOD+AI",
    blocks: [
      {
        caption: "The items of TRIPOD+AI, as far as this report fills them",
        head: ["Item", "Topic", "In this report"],
        rows,
        note: "This is a start, and no claim of compliance. Check it against the published checklist.",
      },
    ],
  };
}
