import { inventedHeader } from "./invented-model.js";

/**
 * The log odds are −7 + age / 10, with a standard error of 0.5. At 30 the risk is 1.8% (0.7% to
 * 4.7%), at 45 it is 7.6% (3.0% to 17.9%), and at 50 it is 11.9% (4.8% to 26.5%).
 */
export const uncertainModel = {
  ...inventedHeader("small", "Small study"),
  question: "adnexal",
  steps: [
    {
      name: "p",
      linear: {
        link: "logit",
        intercept: -7,
        terms: [{ id: "age", coefficient: 0.1 }],
        covariance: [[0.25], [0, 0]],
      },
    },
  ],
  result: { risk: "p" },
  bands: [
    { id: "low", label: "Low risk", level: "low" },
    { id: "high", label: "High risk", level: "high", from: 0.1 },
  ],
  advice: [{ when: "category == 'low'", text: "Reassure her." }, { text: "Refer her." }],
};
