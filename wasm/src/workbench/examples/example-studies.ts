// Invented tables for the guided recipes. They say nothing about any model or any patient.
import type { DevelopOptions } from "../../generated/options/develop.ts";
import { csvOfRecords, draws, word } from "./draws.ts";
import { exampleCohort } from "./example-cohort.ts";
import type { Recipe } from "../cohort/recipe.ts";

export type GuidedMethod = "recommended" | "timmerman" | "wilailak" | "giannella" | "li";

function bleedingTable(): string {
  const { chance, normal, skewed } = draws(14);
  return csvOfRecords(
    Array.from({ length: 620 }, (_, at) => {
      const cancer = chance(0.13);
      const by = (ifSo: number, ifNot: number) => (cancer ? ifSo : ifNot);
      return {
        "Synthetic id": at + 1,
        "Age (years)": Math.round(Math.max(46, by(68, 61) + 8 * normal())),
        BMI: (28 + 4 * normal()).toFixed(1),
        "Recurrent bleeding": word(chance(by(0.7, 0.25))),
        Hypertension: word(chance(by(0.68, 0.35))),
        Diabetes: word(chance(0.15)),
        "Endometrial thickness (mm)": Math.round(4 + skewed(by(8, 4), 0.6)),
        Histology: cancer ? "cancer" : "benign",
      };
    }),
  );
}

function featureTable(): string {
  const { chance, normal, pick, skewed } = draws(21);
  return csvOfRecords(
    Array.from({ length: 160 }, (_, at) => {
      const malignant = chance(0.5);
      const traits = [1, -0.8, 0.6, 0, 0, 0].map((shift) => normal() + (malignant ? shift : 0));
      const features = Array.from({ length: 60 }, (_, number): [string, string][] => {
        const value = (traits[number % traits.length] ?? 0) + normal();
        const name = `feature_${number + 1}`;
        return [
          [name, value.toFixed(4)],
          [`${name} (reader 2)`, (value + (number % 5 === 4 ? 2 : 0.3) * normal()).toFixed(4)],
        ];
      });
      return {
        "Synthetic id": at + 1,
        "Age (years)": Math.round(Math.max(15, (malignant ? 52 : 42) + 15 * normal())),
        "CA-125 (U/mL)": (2 + skewed(malignant ? 150 : 45, 1.3)).toFixed(1),
        "Amount of ascites": pick(
          malignant
            ? ["none", "none", "little", "middle", "large"]
            : ["none", "none", "none", "none", "little", "little", "middle"],
        ),
        Outcome: malignant ? "malignant" : "benign",
        ...Object.fromEntries(features.flat()),
      };
    }),
  );
}

export function exampleStudy(method: GuidedMethod): { csv: string; recipe: Recipe } {
  const recipe = (develop: DevelopOptions, more: Recipe = {}): Recipe => ({
    outcome: { column: "Outcome", event: ["malignant"] },
    ...more,
    develop: {
      method,
      name: "Synthetic model",
      event: "a malignant tumour",
      synthetic: true,
      ...develop,
    },
  });
  const signs = ["Irregular", "Acoustic shadows", "Ascites", "Bilateral", "Pain"];
  switch (method) {
    case "recommended":
      return {
        csv: exampleCohort(800).csv,
        recipe: recipe(
          {
            predictors: [
              "Age",
              "Lesion diameter (mm)",
              "CA-125 (U/mL)",
              "HE4 (pmol/L)",
              "Irregular",
              "Acoustic shadows",
              "Ascites",
            ],
            bands: [0.1],
          },
          { predictors: [{ model: "iota-lr2" }] },
        ),
      };
    case "timmerman":
      return {
        csv: exampleCohort(1000).csv,
        recipe: recipe(
          {
            centre: "Centre",
            predictors: [
              "Age",
              "Lesion diameter (mm)",
              { column: "Solid part diameter (mm)", cap: 50 },
              { column: "Colour score", as: "levels" },
              "Papillary flow",
              "Hormonal therapy",
              ...signs,
            ],
          },
          { predictors: [{ model: "iota-lr2" }, { model: "rmi-1" }] },
        ),
      };
    case "wilailak":
      return {
        csv: exampleCohort(400).csv,
        recipe: recipe({
          predictors: ["Postmenopausal", ...signs],
          markers: [
            { column: "HE4 (pmol/L)", as: "log" },
            { column: "CA-125 (U/mL)", as: "log" },
          ],
          bands: [0.1, 0.5],
        }),
      };
    case "giannella":
      return {
        csv: bleedingTable(),
        recipe: recipe(
          { event: "endometrial cancer" },
          { outcome: { column: "Histology", event: ["cancer"] } },
        ),
      };
    case "li":
      return {
        csv: featureTable(),
        recipe: recipe({
          second_reader: " (reader 2)",
          predictors: [
            { column: "Age (years)", as: "levels", cuts: [18, 30, 50] },
            { column: "CA-125 (U/mL)", as: "levels", cuts: [35, 200, 500] },
            {
              column: "Amount of ascites",
              as: "levels",
              order: ["none", "little", "middle", "large"],
            },
          ],
        }),
      };
  }
}
