import { seeded } from "./random.js";
import { csvOf } from "./workbench.js";

const [benign, malignant] = [
  ["Dermoid", "Fibroma", "Endometrioma"],
  ["Serous ca", "Mucinous ca", "Sarcoma"],
];

/** Invented masses with all that ADNEX needs, as tidy lists by header. */
export function clinic(rows = 120, seed = 1) {
  const { between, chance, pick } = seeded(seed);
  const all = Array.from({ length: rows }, (_, at) => {
    const cancer = chance(0.35);
    const diameter = between(30, cancer ? 180 : 120);
    const solid = chance(cancer ? 0.8 : 0.35) ? between(5, 29) : 0;
    return {
      "Hosp No": `H${seed}-${at}`,
      Age: between(cancer ? 35 : 20, 80),
      CA125: between(5, cancer ? 600 : 200),
      "Lesion diameter": diameter,
      "Solid part diameter": solid,
      "More than 10 locules": pick(["no", "no", "yes"]),
      Papillations: solid ? between(0, 4) : 0,
      Shadows: pick(["no", "no", "yes"]),
      Ascites: chance(cancer ? 0.4 : 0.1) ? "yes" : "no",
      "Oncology centre": "no",
      Albumin: between(180, 400) / 10,
      Histology: pick(cancer ? malignant : benign),
    };
  });
  return Object.fromEntries(Object.keys(all[0]).map((key) => [key, all.map((row) => row[key])]));
}

export const cancers = { column: "Histology", event: malignant };

/** The CSV of some lists, with some of them rewritten cell by cell. */
export const rewritten = (columns, edits) =>
  csvOf(
    Object.fromEntries(
      Object.entries(columns).map(([key, list]) => [key, edits[key] ? list.map(edits[key]) : list]),
    ),
  );

/** The lists with only these rows, in this order. */
export const rowsOf = (columns, choose) =>
  Object.fromEntries(Object.entries(columns).map(([key, list]) => [key, choose(list)]));
