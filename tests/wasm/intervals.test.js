import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { fhirBundle, load, recordText, reportText } from "../../dist/package/src/index.js";
import r from "../reference/intervals.json";
import { gynrisk } from "../support/command.js";
import { inventedHeader } from "../support/invented-model.js";
import { uncertainModel } from "../support/uncertain-model.js";
import { csvOf, expectNear } from "../support/workbench.js";

const engine = await load();
const folder = mkdtempSync(join(tmpdir(), "gynrisk-"));
afterAll(() => rmSync(folder, { recursive: true }));
function written(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

describe("against R", () => {
  const { x, marker, sign, y } = r.cohort;
  const fitted = ({ b, covariance }, outcomes) => {
    const at = (term) => (outcomes ? [b[term], b[term + 4]] : b[term]);
    const terms = ["x", "ln(marker)", "sign"].map((id, term) => ({
      id,
      coefficient: at(term + 1),
    }));
    const link = outcomes ? "softmax" : "logit";
    return { name: "p", linear: { link, outcomes, intercept: at(0), terms, covariance } };
  };
  const classes = fitted(r.multinomial, ["a", "b", "c"]);

  test.each([
    ["glm", fitted(r.logistic), "p", r.logistic.intervals],
    ["a bootstrap", fitted(r.bootstrap), "p", r.bootstrap.intervals],
    ["a sum of outcomes", classes, "p.b + p.c", r.multinomial.second_or_third],
    ["all but the reference", classes, "1 - p.a", r.multinomial.second_or_third],
    ["one outcome", classes, "p.c", r.multinomial.third],
    ["the reference and another", classes, "p.a + p.c", r.multinomial.first_or_third],
  ])("%s", (_, step, risk, expected) => {
    const findings = [{ id: "x" }, { id: "marker" }, { id: "sign" }];
    engine.addModel({ ...inventedHeader("fit"), findings, steps: [step], result: { risk } });
    const actual = expected.map(
      (_, row) =>
        engine.calculate("fit", { x: x[row], marker: marker[row], sign: sign[row] }).interval,
    );
    expectNear(actual.flat(), expected.flat(), 1e-9);
  });

  test("a model that is fitted here, and scored", () => {
    const table = written("cohort.csv", csvOf({ x, log_marker: marker.map(Math.log), sign, y }));
    const model = join(folder, "fitted.json");
    gynrisk("develop", table, "--outcome", "y=1", "--method", "logistic", "-o", model);
    const { interval } = gynrisk("score", table, "--model", model, "--json").json().models[0];
    expectNear(interval.slice(0, 40).flat(), r.logistic.intervals.flat(), 1e-6);
  });
});

describe("beside a threshold", () => {
  engine.addModel(uncertainModel);
  const spans = "The interval spans 10% (High risk), so her risk could be on either side.";
  const scope = "It does not cover errors of measurement";
  const at = (age) => engine.calculate("small", { age });
  const led = (findings) => ({ question: "adnexal", models: ["small"], lead: "small", findings });

  test("a low risk whose interval reaches the band above reassures nobody", () => {
    expect(at(30)).toMatchObject({ advice: "Reassure her.", display: { level: "low" } });
    expect(at(30).display.spans).toBeUndefined();
    expect(at(45)).toMatchObject({
      category: "low",
      uncertain: true,
      display: {
        interval: "95% interval 3.0% to 17.9%",
        verdict: "Low risk, but uncertain",
        level: "none",
        spans,
      },
    });
    expect(at(45).advice).toBeUndefined();
    expect(at(50)).toMatchObject({ advice: "Refer her.", display: { level: "high", spans } });
    expect(engine.assess(led({ age: 45 })).conclusion.text).toContain(
      "Not every model is reassuring: 7.6%, 95% interval 3.0% to 17.9%, Low risk, but uncertain",
    );
  });

  test("she is not said to be below the unit's threshold where the interval spans it", () => {
    const [result] = engine.assess(led({ age: 30, local_threshold: 3 })).sheets[0].results;
    expect(result.display.spans).toContain("3% (This unit’s threshold)");
    expect(result.notes).toBeUndefined();
  });

  test("half a number has no interval, and neither has a model with no covariance", () => {
    const { sheets } = engine.assess(led({ age: 45 }), { unfinished: "age" });
    expect(sheets[0].results[0].interval).toBeUndefined();
    expect(engine.calculate("cph-i", { age: 50, he4: 64, ca125: 32 })).not.toHaveProperty(
      "interval",
    );
  });

  test("the report, the record, FHIR and calc all say so", () => {
    const patient = led({ age: 45 });
    for (const text of [
      reportText(engine, patient),
      recordText(engine, patient),
      JSON.stringify(fhirBundle(engine, patient)),
      gynrisk("calc", written("small.json", JSON.stringify(uncertainModel)), "age=45").stdout,
    ]) {
      for (const words of ["95% interval 3.0% to 17.9%", spans, scope])
        expect(text.replace(/\s+/g, " ")).toContain(words);
      expect(text).not.toContain("Reassure her");
    }
  });

  test("score gives each row's interval, and names the threshold in its row", () => {
    const model = written("small.json", JSON.stringify(uncertainModel));
    const { stdout, stderr } = gynrisk(
      "score",
      written("ages.csv", "id,age\n1,30\n2,45\n3,\n"),
      "--model",
      model,
    );
    const [head, clear, doubtful, blank] = stdout.trim().split(/\r?\n/);
    const low = head.split(",").indexOf("small_interval_low");
    const ends = (line) => line.split(",").slice(low, low + 2);
    expectNear(ends(doubtful).map(Number), [0.02989, 0.17946], 1e-5);
    expect(ends(blank)).toEqual(["", ""]);
    expect(doubtful).toContain(spans);
    expect(clear).not.toContain("spans");
    expect(stderr).toContain(scope);
  });
});
