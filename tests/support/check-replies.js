// Runs before each test file, so that every reply that a test gets in Node is checked.
import { Engine } from "../../dist/package/src/engine.js";
import { Pool } from "../../dist/package/src/workbench/workers/pool.js";
import { checkReply } from "./replies.js";

function checkEach(owner, method, check) {
  const unchecked = owner.prototype[method];
  owner.prototype[method] = function (...given) {
    return check(unchecked.apply(this, given), ...given);
  };
}

for (const method of ["ask", "job"]) {
  checkEach(Pool, method, async (reply, { operation }) => {
    checkReply(operation, (await reply).value);
    return reply;
  });
}

for (const [method, schema] of Object.entries({
  calculate: "engine.result",
  explain: "engine.result",
  assess: "engine.assessment",
  describe: "engine.description",
  compareEstimates: "engine.comparison",
  addModel: "engine.description",
})) {
  checkEach(Engine, method, (reply) => {
    checkReply(schema, reply);
    return reply;
  });
}
