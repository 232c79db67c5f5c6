import { expect, test } from "vitest";
import { load } from "../../dist/package/src/index.js";
import { inventedHeader } from "../support/invented-model.js";

const engine = await load();
const add = (linear) =>
  engine.addModel({
    ...inventedHeader("sum"),
    findings: [{ id: "x" }],
    steps: [{ name: "z", linear: { intercept: 0, ...linear } }],
    result: { score: "z" },
  });
const term = (value) => ({ terms: [{ id: "only", value, coefficient: 1 }] });

// By hand, from equation 2.25 of Regression Modeling Strategies, over the knots' squared span.
test.each([
  [1, 5, 5],
  [2, -3, 0],
  [2, 1, 27 / 64],
  [2, 5, (343 - (27 * 8) / 4) / 64],
  [3, 5, (125 - (27 * 6) / 4) / 64],
  [3, 10, (1000 - (512 * 6) / 4 + (64 * 2) / 4) / 64],
])("column %i of a spline at %i", (column, x, expected) => {
  add(term(`rcs(x, -2, 0, 2, 6)[${column}]`));
  expect(engine.calculate("sum", { x }).score).toBeCloseTo(expected, 12);
});

test.each([
  [term("rcs(x, 1, 3, 2)[2]"), /terms\[0\]\.value: .*the knots must rise/],
  [term("rcs(x, 1, 2, 3)"), /then a column/],
  [term("rcs(x, 1, 2, 3)[3]"), /then a column/],
  [term("rcs(x, 1, 2)[1]"), /3 or more knots/],
  [term("rcs(x, 1, x, 3)[1]"), /a number is expected/],
  [{ terms: [...term("x").terms, ...term("x").terms] }, /is the id of an earlier term/],
  [{ terms: { x: 1 } }, /terms: must be a list/],
  [{ ...term("x"), covariance: [[1]] }, /a row for each intercept and coefficient/],
  [
    {
      ...term("x"),
      covariance: [
        [1, 0],
        [0, 1],
      ],
    },
    /covariance\[0\]: must end at the diagonal/,
  ],
  [{ ...term("x"), covariance: [[1], [0, -1]] }, /variance of 0 or more/],
])("%j is refused", (linear, cause) => {
  expect(() => add(linear)).toThrow(cause);
});
