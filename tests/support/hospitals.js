import { exampleCohort } from "./workbench.js";

const renamed = (csv, headers) =>
  csv.replace(/^.*/, (line) =>
    line
      .split(",")
      .map((header) => headers[header] ?? header)
      .join(","),
  );

/** Three made-up hospitals, each with its own headers, and what it must be told of them. */
export const hospitals = [
  {
    name: "Ashford",
    csv: exampleCohort(500, 21).csv,
    outcome: ["Outcome", "malignant"],
    columns: {},
  },
  {
    name: "Brook",
    csv: renamed(exampleCohort(400, 22).csv, {
      "CA-125 (U/mL)": "Tumormarker",
      Age: "Alter",
      Outcome: "Dignität",
    })
      .replaceAll(",malignant", ",bösartig")
      .replaceAll(",", ";"),
    outcome: ["Dignität", "bösartig"],
    columns: { ca125: "Tumormarker", age: "Alter" },
  },
  {
    name: "Carrick",
    csv: renamed(exampleCohort(600, 23).csv, { Postmenopausal: "PM status", Outcome: "Final dx" }),
    outcome: ["Final dx", "malignant"],
    columns: { postmenopausal: "PM status" },
  },
];
