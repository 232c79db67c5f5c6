// Run by scripts/browsers. Playwright cannot drive Debian's Firefox and WebKit, so this uses WebDriver.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { load } from "gynrisk";
import { exampleCohort, loadWorkbench, validate, validationSections } from "gynrisk/workbench";
import { serve } from "../../scripts/lib/server.ts";
import { assessInPage } from "../support/agreement.js";
import { adnexExample, assessments } from "../support/examinations.js";
import { seeded } from "../support/random.js";

const port = 4455;
const browsers = {
  firefox: ["geckodriver", { "moz:firefoxOptions": { binary: process.env.FIREFOX } }],
  webkit: ["WebKitWebDriver", {}],
};
/** Each is typed in, and its result is the paper's or worked out by hand. */
const typed = [
  ["adnexal", { ...adnexExample, ca125: 42 }, /Urgent referral.*67\.6%.*37\.4%/s],
  [
    "bleeding",
    { age: 70, hrt: "no", recurrent_bleeding: "no", hypertension: "yes", endometrial_thickness: 9 },
    /hysteroscopy.*Positive.*36\.4%/s,
  ],
  [
    "pul",
    { red_flags: "no", hcg_0h: 1000, hcg_48h: 1630, hours_between: 48 },
    /within 24 hours.*\+63%/s,
  ],
];

async function call(path, body, method = body ? "POST" : "GET") {
  const { value } = await (
    await fetch(`http://127.0.0.1:${port}/${path}`, {
      method,
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
    })
  ).json();
  if (value?.error) throw new Error(`${path}: ${value.error}: ${value.message}`);
  return value;
}

async function until(attempt) {
  for (let tries = 0; tries < 200; tries++) {
    const value = await attempt().catch(() => undefined);
    if (value) return value;
    await pause(100);
  }
  return (await attempt()) || assert.fail(`Timed out: ${attempt}`);
}

/** The rows of every table of the validation page's example, as Node makes them. */
async function exampleRows() {
  const { csv, recipe } = exampleCohort();
  const workbench = await loadWorkbench();
  const sections = validationSections(await validate(await workbench.openTable(csv), recipe), 20);
  workbench.close();
  return sections.flatMap(({ blocks }) =>
    blocks.flatMap(({ rows = [], detail }) => (detail ? [] : rows)),
  );
}

async function checkValidation(name, session, site, run) {
  await call(`${session}/url`, { url: `${site.address}validate.html` });
  await until(() =>
    run(`const example = [...document.querySelectorAll("button")].find((one) => /synthetic/.test(one.textContent));
      example?.click();
      return Boolean(example);`),
  );
  await until(() => run("return document.getElementById('overview') !== null"));
  const rows = await run(
    "return [...document.querySelectorAll('#results ~ section tbody tr')].filter((row) => !row.closest('.explorer')).map((row) => [...row.cells].map((cell) => cell.textContent))",
  );
  assert.deepEqual(rows, await exampleRows());
  writeFileSync(
    `build/browsers/${name}-validate.png`,
    Buffer.from(await call(`${session}/screenshot`), "base64"),
  );
  return rows.length;
}

/** Switches the register on, adds a case on another page, and finds it after unlocking. */
async function checkRegister(session, site, run, enterCase) {
  const submit = (form, text) =>
    until(() =>
      run(
        `const form = document.querySelector(arguments[0]);
        for (const input of form.querySelectorAll("[type=password], [type=text]")) input.value = arguments[1];
        form.requestSubmit();
        return true;`,
        form,
        text,
      ),
    );
  const shows = (selector) =>
    until(() => run("return Boolean(document.querySelector(arguments[0]))", selector)).catch(
      async () =>
        assert.fail(`No ${selector} on a page of:\n${await run("return document.body.innerText")}`),
    );
  const open = async (shown) => {
    await call(`${session}/url`, { url: `${site.address}register.html` });
    await submit("form", "an invented passphrase");
    await shows(shown);
  };
  await open(".backup");
  await enterCase();
  await until(() => run("document.querySelector('[slot=actions]').click(); return true"));
  await submit(".registering form", "AB");
  await shows("gyn-risk:not([unsaved])");
  await open(".cases li");
}

async function check(name, session, site) {
  const run = (script, ...args) => call(`${session}/execute/sync`, { script, args });
  const find = async (selector) =>
    Object.values(
      await until(() =>
        run(
          "return document.querySelector('gyn-risk').shadowRoot.querySelector(arguments[0])",
          selector,
        ),
      ),
    )[0];
  await call(`${session}/timeouts`, { script: 300_000 });
  await call(`${session}/window/rect`, { width: 1280, height: 1000 });

  const enter = async ([question, findings, expected]) => {
    await call(`${session}/url`, { url: `${site.address}${question}.html` });
    await find(".fold");
    await run("document.querySelector('gyn-risk').shadowRoot.querySelector('.fold').click()");
    for (const [id, value] of Object.entries(findings)) {
      if (typeof value === "number")
        await call(`${session}/element/${await find(`#${id}-input`)}/value`, {
          text: `${value}\uE007`,
        });
      else
        await call(`${session}/element/${await find(`[name="${id}"][value="${value}"]`)}/value`, {
          text: " ",
        });
    }
    await until(async () =>
      expected.test(
        await run(
          "return document.querySelector('gyn-risk').shadowRoot.querySelector('.results').innerText",
        ),
      ),
    );
    writeFileSync(
      `build/browsers/${name}-${question}.png`,
      Buffer.from(await call(`${session}/screenshot`), "base64"),
    );
  };
  for (const one of typed) await enter(one);
  await checkRegister(session, site, run, () => enter(typed[1]));
  await until(async () =>
    /works? offline/.test(await run("return document.getElementById('offline').textContent")),
  );

  const requests = assessments(seeded(8), 150);
  const engine = await load();
  assert.deepEqual(
    JSON.parse(await run(`return (${assessInPage})(arguments[0])`, requests)),
    requests.map((request) => engine.assess(request)),
  );
  const rows = await checkValidation(name, session, site, run);
  // With the server gone, only the service worker can answer.
  site.close();
  for (const one of typed) await enter(one);
  return `${typed.length} typed cases are right, online and offline; the register keeps one; ${requests.length} assessments equal Node's to the last digit; and ${rows} rows of a validation as printed`;
}

mkdirSync("build/browsers", { recursive: true });
for (const name of process.argv.slice(2)) {
  const [program, alwaysMatch] = browsers[name];
  const site = await serve({ folder: "dist/site", base: "/some-repo/" });
  const driver = spawn(program, [`--port=${port}`], { stdio: "ignore" });
  try {
    await until(() => call("status"));
    const { sessionId, capabilities } = await call("session", { capabilities: { alwaysMatch } });
    const session = `session/${sessionId}`;
    const outcome = await check(name, session, site).finally(() =>
      call(session, undefined, "DELETE"),
    );
    console.log(`${name} ${capabilities.browserVersion}: ${outcome}.`);
  } catch (error) {
    console.error(`${name}: ${error.message}`);
    process.exitCode = 1;
  }
  driver.kill();
  site.close();
  await pause(500);
}
