import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { gynrisk } from "../../support/command.js";
import { exampleNetworkStudy, useWorkbench } from "../../support/workbench.js";

const shared = useWorkbench();
const folder = mkdtempSync(join(tmpdir(), "gynrisk-"));
afterAll(() => rmSync(folder, { recursive: true }));

test("infer takes a model's id or another tool's file, and fails on a state that is not there", () => {
  const path = join(folder, "teaching.xdsl");
  const byId = gynrisk(
    "infer",
    "pul-teaching-network",
    "hcg_ratio=1.2",
    "-o",
    path,
    "--json",
  ).json();
  expect(byId.posteriors.outcome.ectopic).toBeCloseTo(0.292459683, 6); // pyAgrum
  expect(byId.evidence_probability).toBeLessThan(1);
  expect(gynrisk("infer", path, "hcg_ratio=0.8 to < 1.66").stdout).toMatch(
    /ectopic: 29.2%.*teaching network/s,
  );
  expect(gynrisk("infer", path, "bleeding=often")).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("no and yes"),
  });
});

test("develop learns a network that calc and infer agree on", async () => {
  const [table, model] = [join(folder, "cohort.csv"), join(folder, "learned.json")];
  writeFileSync(table, (await exampleNetworkStudy(shared.workbench)).csv);
  const options =
    "--outcome outcome=ectopic --method network-study --prior pul-teaching-network --splits 3";
  expect(gynrisk("develop", table, ...options.split(" "), "-o", model).stdout).toMatch(
    /599 rows.*Parameter prior.*Hanley/s,
  );
  const { posteriors } = gynrisk("infer", model, "hcg_ratio=1.2", "--json").json();
  expect(gynrisk("calc", model, "hcg_ratio=1.2", "--json").json().risk).toBeCloseTo(
    posteriors.outcome.ectopic,
    12,
  );

  const copy = join(folder, "shared.json");
  const args = ["hcg_ratio=1.2", "--interval", "--sensitivity", "--share", "-o", copy];
  expect(gynrisk("infer", model, ...args).stdout).toMatch(
    /95% credible interval.*Half odds.*as learned/s,
  );
  expect(gynrisk("infer", copy, "--interval").stderr).toContain("no counts");
});
