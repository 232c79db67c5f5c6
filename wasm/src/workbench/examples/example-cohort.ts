import { csvOfRecords, draws, word } from "./draws.ts";
import type { Recipe } from "../cohort/recipe.ts";

/**
 * An invented table of women with an adnexal mass, as CSV, with a recipe for it. Its distributions
 * are made up to look plausible, and say nothing about any model or any patient.
 */
export function exampleCohort(rows = 600, seed = 7): { csv: string; recipe: Recipe } {
  const { uniform, chance, normal, skewed, pick } = draws(seed);

  const patient = (_: unknown, at: number) => {
    const malignant = chance(0.28);
    const by = (ifSo: number, ifNot: number) => (malignant ? ifSo : ifNot);
    const age = Math.round(Math.min(90, Math.max(18, by(57, 45) + 14 * normal())));
    const solid = chance(by(0.86, 0.27));
    const type = pick(
      solid ? ["unilocular-solid", "multilocular-solid", "solid"] : ["unilocular", "multilocular"],
    );
    const diameter = Math.round(Math.min(350, 15 + skewed(by(68, 48), 0.5)));
    const papillations =
      solid && type !== "solid" && chance(0.5) ? pick([1, 2, by(3, 1), by(4, 2)]) : 0;
    const colour = pick(malignant ? [1, 2, 3, 3, 4, 4] : [1, 1, 1, 2, 2, 3]);
    const ca125 = 2 + skewed(by(130, 21), by(1.5, 0.95));
    const centre = pick(["North", "South", "East", "West"]);
    const share = type === "solid" ? 1 : 0.12 + by(0.7, 0.35) * uniform();
    const measured = ca125 > 5000 ? ">5000" : ca125.toFixed(1);
    return {
      "Synthetic id": at + 1,
      Centre: centre,
      "Oncology centre": word(centre === "North" || centre === "East"),
      Age: age,
      Postmenopausal: word(age > 48 + 6 * uniform()),
      "Lesion type": type,
      "Lesion diameter (mm)": diameter,
      "Solid part diameter (mm)": solid ? Math.max(3, Math.round(share * diameter)) : 0,
      Locules: type.startsWith("multi")
        ? pick([2, 3, 5, by(12, 4), by(15, 6), 11])
        : Number(type !== "solid"),
      Papillations: papillations,
      "Papillary flow": word(papillations > 0 && colour > 1 && chance(by(0.7, 0.25))),
      Irregular: word(papillations > 0 || chance(by(0.55, 0.15))),
      "Acoustic shadows": word(chance(by(0.05, 0.18))),
      "Colour score": colour,
      Ascites: word(chance(by(0.28, 0.02))),
      Bilateral: word(chance(by(0.3, 0.14))),
      Metastases: word(chance(by(0.18, 0.005))),
      "Peritoneal nodules": "no",
      Pain: word(chance(0.18)),
      "Hormonal therapy": word(chance(0.15)),
      "Ovarian cancer history": word(chance(0.015)),
      "CA-125 (U/mL)": chance(0.04) ? "" : measured,
      "HE4 (pmol/L)": chance(0.06) ? "" : (12 + skewed(by(95, 38), by(1, 0.45))).toFixed(1),
      Histology: pick(
        malignant ? ["Borderline", "Stage 1", "Stage 2-4", "Stage 2-4", "Metastatic"] : ["Benign"],
      ),
      Outcome: malignant ? "malignant" : "benign",
    };
  };
  return {
    csv: csvOfRecords(Array.from({ length: rows }, patient)),
    recipe: {
      outcome: { column: "Outcome", event: ["malignant"] },
      set: { assay: "roche" },
      predictors: [
        ...["adnex", "iota-lr2", "simple-rules", "rmi-1", "roma"].map((model) => ({ model })),
        { marker: "CA-125 (U/mL)" },
      ],
      validate: { by: "Postmenopausal", errors_by: "Histology", classes: "Histology" },
    },
  };
}
