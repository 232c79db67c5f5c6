import { load } from "gynrisk";
import { expect, test } from "vitest";
import { checkReply } from "../support/replies.js";
import { useWorkbench } from "../support/workbench.js";

const shared = useWorkbench({ workers: 1 });

test("a member that is undeclared, missing or of another type fails a calculator's reply", async () => {
  const result = (await load()).calculate("cph-i", { he4: 64, ca125: 32, age: 50 });
  const check = (edit) => () => checkReply("engine.result", { ...result, ...edit });
  expect(check({})).not.toThrow();
  expect(check({ display: { ...result.display, colour: "red" } })).toThrow("colour");
  expect(check({ status: undefined })).toThrow("status");
  expect(check({ risk: "3%" })).toThrow("/risk must be number");
});

test("a reply that extends another may have the members of both, and no others", async () => {
  const inspection = await (await shared.open("Age,y\n50,1\n60,0\n")).inspect();
  expect(() => checkReply("table.inspect", { ...inspection, extra: 1 })).toThrow("extra");
  expect(() => checkReply("table.inspect", { ...inspection, words: undefined })).toThrow("words");
});

test("an operation that replies must have a schema", async () => {
  await expect(shared.workbench.pool.ask({ operation: "questions" })).rejects.toThrow("its schema");
});
