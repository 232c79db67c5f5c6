import { load } from "gynrisk";
import { expect, test } from "vitest";
import { seeded } from "../support/random.js";

const engine = await load();
const compare = (...pairs) =>
  engine.compareEstimates(
    pairs.map(([estimate, risk, thresholds]) => ({ estimate, risk, thresholds })),
  );

test.each([
  // Odds of 3 to 2 against 1 to 4.
  [0.6, 0.2, 6, "higher", "6.0"],
  [0.01, 0.1, 1 / 11, "lower", "11"],
  // Exactly twice the odds, and exactly half, are still close.
  [0.5, 1 / 3, 2, "close", "2.0"],
  [0.2, 1 / 3, 0.5, "close", "2.0"],
  // Just beyond must not read as 2.0.
  [0.5, 0.33, 67 / 33, "higher", "2.03"],
  // Nobody can estimate under 0.1%, so a risk of 0 is taken as that.
  [0.001, 0, 1, "close", "1.0"],
])("%d against a risk of %d", (estimate, risk, ratio, gap, factor) => {
  expect(compare([estimate, risk]).each).toEqual([
    { odds_ratio: expect.closeTo(ratio, 10), gap, factor },
  ]);
});

test("an estimate at a threshold has reached it", () => {
  const straddles = (estimate, risk) =>
    compare([estimate, risk, [0.01, 0.1, 0.5]]).each[0].straddles;
  expect(straddles(0.1, 0.0999)).toEqual([false, true, false]);
  expect(straddles(0.1, 0.2)).toEqual([false, false, false]);
  expect(straddles(0.005, 0.6)).toEqual([true, true, true]);
});

test("the summary is the geometric mean and the slope, as worked out by hand", () => {
  // The risks' odds are 1/9, 1 and 9, and the estimates' 2/3, 2 and 6: twice their square roots.
  expect(compare([0.4, 0.1], [2 / 3, 0.5], [6 / 7, 0.9])).toMatchObject({
    odds_ratio: expect.closeTo(2, 10),
    gap: "close",
    slope: expect.closeTo(0.5, 10),
    spread: "lower",
  });
  // Two cases, or risks that hardly differ, give no slope.
  expect(compare([0.4, 0.1], [0.9, 0.9])).not.toHaveProperty("slope");
  expect(compare([0.1, 0.3], [0.5, 0.31], [0.9, 0.32])).not.toHaveProperty("spread");
});

test("a student whose log odds are a line through the model's gets that line back", () => {
  const { next } = seeded(20);
  const logistic = (value) => 1 / (1 + Math.exp(-value));
  for (let run = 0; run < 200; ++run) {
    const [shift, slope] = [2 * next() - 1, 0.2 + 1.6 * next()];
    const logits = [-3, 3, ...Array.from({ length: 5 }, () => 6 * next() - 3)];
    const mean = logits.reduce((sum, one) => sum + one) / logits.length;
    const found = compare(...logits.map((one) => [logistic(shift + slope * one), logistic(one)]));
    expect(found.slope).toBeCloseTo(slope, 9);
    expect(Math.log(found.odds_ratio)).toBeCloseTo(shift + (slope - 1) * mean, 9);
    expect(found.spread).toBe(slope > 1.5 ? "higher" : slope < 2 / 3 ? "lower" : "close");
  }
});

test("a percentage in place of a fraction is refused, and so is nothing at all", () => {
  expect(() => compare([60, 0.2])).toThrow(/estimate: must be between 0 and 1/);
  expect(() => compare([0.2, NaN])).toThrow(/risk/);
  expect(() => compare()).toThrow(/estimates: is missing/);
});
