import { readFileSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import {
  axeViolations,
  button,
  enter,
  saved,
  sizes,
  textOf,
  useSite,
} from "../../support/browser.js";
import { hasOutsideData, outside } from "../../support/data.js";
import {
  exampleNetworkStudy,
  learnNetwork,
  useWorkbench,
  writeNetwork,
} from "../../support/workbench.js";

const site = useSite();
const shared = useWorkbench();
const tab = (page, name) => page.getByRole("radio", { name, exact: true }).check();
const risk = (page) => expect.poll(textOf(page.locator(".risk b")));
const choose = (page, name, label) =>
  page.getByRole("combobox", { name, exact: true }).selectOption({ label });
const give = (input, name, buffer) => input.setInputFiles({ name, mimeType: "text/plain", buffer });
const open = (page, name, buffer) => give(page.getByLabel(/^Open( a network)?$/), name, buffer);

async function type(page, name, text) {
  await page.getByRole("textbox", { name, exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

const paste = (input, text) =>
  input.evaluate((element, data) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", data);
    element.dispatchEvent(
      new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }),
    );
  }, text);

test("evidence is tapped or typed, and a bad value leaves no number behind", async () => {
  const page = await site.open("network.html", {
    viewport: sizes.phone,
    colorScheme: "dark",
    hasTouch: true,
  });
  await button(page, "Try the teaching network").click();
  await risk(page).toBe("7.7%");
  await page.locator('[data-state="hCG ratio: 0.8 to < 1.66"]').tap();
  await risk(page).toBe("29.2%"); // pyAgrum: 0.292459683
  await expect
    .poll(textOf(page.locator(".informative li").first()))
    .toContain("Progesterone at 48 h");
  await type(page, "Or a measurement", "much");
  await risk(page).toBe("–");
  await type(page, "Or a measurement", "1,2");
  await risk(page).toBe("29.2%");
  await choose(page, "Node", "Progesterone at 48 h");
  await type(page, "Or a measurement, nmol/L", "<10");
  await risk(page).toBe("6.2%"); // 66 x 0.61 x 0.06, against 460 x 0.14 x 0.55 + 330 x 0.1 x 0.03
  await button(page, "Take back Progesterone at 48 h: <10").click();
  await risk(page).toBe("29.2%");
  expect(await page.locator(".blanket").count()).toBe(3);

  await button(page, "Show the look-up tables").click();
  expect(String((await saved(page, button(page, "Save as CSV"))).buffer)).toMatch(
    /48 h \(nmol\/L\).*≥ 80,< 35,0\.3693299.*teaching network/s,
  );
  expect(await axeViolations(page)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(sizes.phone.width);
});

test("a network is drawn, pasted into, undone and embedded", async () => {
  const page = await site.open("network.html");
  await button(page, "New network").click();
  await paste(page.getByRole("textbox", { name: "no", exact: true }), "0,7\t0,3");
  await button(page, "Add a node").click();
  await page.locator('[data-node="Node 2"]').waitFor();
  await type(page, "Name", "<b>Größe");
  await page.locator('[data-node="<b>Größe"]').waitFor();
  await choose(page, "Add an edge from", "Outcome");
  await paste(
    page.getByRole("textbox", { name: "no, no" }),
    "\tyes\tno\r\nno\t20%\t80%\r\nyes\t90%\t10%\r\n",
  );
  await expect.poll(() => page.locator(".canvas .value tspan").last().textContent()).toBe("41.0%");
  await button(page, "Undo").click();
  await expect.poll(() => page.locator(".canvas .value tspan").last().textContent()).toBe("50.0%");
  await button(page, "Redo").click();

  await choose(page, "Node", "Outcome");
  await choose(page, "Add an edge from", "<b>Größe");
  await expect.poll(textOf(page.getByRole("alert"))).toContain("cycle");
  await button(page, "Give edge probabilities").click();
  await type(page, "Outcome, <b>Größe", "0.9");
  await expect.poll(() => page.locator(".line").getAttribute("stroke-width")).toBe("4");
  expect(await axeViolations(page)).toEqual([]);

  await tab(page, "Embed");
  await enter(page.locator("gyn-risk"), { node_b_gr_e: "yes" });
  await expect.poll(textOf(page.locator("gyn-risk [data-model]").first())).toContain("65.9%"); // 0.27 / 0.41
  await button(page, "Embed this network").click();
  const frame = await page.getByLabel("Frame For").inputValue();
  const embedded = await site.open(/src="([^"]*)"/.exec(frame)[1]);
  await embedded.locator('[data-finding="node_b_gr_e"]').waitFor();
});

test("two fingers zoom about the point between them, and observe nothing", async () => {
  const page = await site.open("network.html", { viewport: sizes.tablet, hasTouch: true });
  await button(page, "Try the teaching network").click();
  await risk(page).toBe("7.7%");
  const node = page.locator('[data-node="hcg_ratio"] .frame');
  const before = await node.boundingBox();
  const middle = ({ x, y, width, height }) => [x + width / 2, y + height / 2];
  const [x, y] = middle(before);
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...offsets) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: offsets.map((offset, id) => ({ id, x: x + offset, y })),
    });
  await touch("touchStart", -40, 40);
  for (const reach of [60, 70, 80]) await touch("touchMove", -reach, reach);
  await touch("touchEnd");
  await expect.poll(async () => (await node.boundingBox()).width / before.width).toBeCloseTo(2, 1);
  expect(middle(await node.boundingBox())).toEqual([expect.closeTo(x, -1), expect.closeTo(y, -1)]);
  expect(await page.evaluate(() => visualViewport.scale)).toBe(1);
  expect(await page.locator(".node.observed").count()).toBe(0);
});

test("the editor changes nothing that is typed, and never answers from an unfinished table", async () => {
  const page = await site.open("network.html", { viewport: sizes.phone });
  const cells = () =>
    expect.poll(() =>
      page.locator("#table input").evaluateAll((all) => all.map(({ value }) => value)),
    );
  const keys = async (name, ...texts) => {
    await page.getByRole("textbox", { name, exact: true }).selectText();
    for (const text of texts) await page.keyboard.type(text).then(() => page.keyboard.press("Tab"));
  };
  await button(page, "New network").click();
  await keys("no", "0.51", "0.49");
  await button(page, "Add a node").click();
  await page.locator('[data-node="Node 2"]').waitFor();
  await keys("States, with commas or ; between them", "low,medium,high");
  await keys("low", "1/3", "20%");
  await keys("Name", "Size");
  await page.locator('[data-node="Size"]').waitFor();
  await cells().toEqual(["1/3", "20%", "0.3333"]);
  await button(page, "Save").click();
  await expect.poll(textOf(page.getByRole("alert"))).toMatch(/unfinished.*sums to 0.8666/);
  await button(page, "Close").click();

  await tab(page, "Explore");
  await risk(page).toBe("–");
  await button(page, "Go to Size").click();
  for (const step of ["Undo", "Undo"]) await button(page, step).click();
  await cells().toEqual(["1/3", "0.3333", "0.3333"]);
  await button(page, "Redo").click();
  await button(page, "Normalise the rows").click();
  await cells().toEqual(["0.3846", "0.2308", "0.3846"]);
  const { x, width } = await button(page, "Save").boundingBox();
  expect(x + width).toBeLessThan(sizes.phone.width);
  const { steps } = JSON.parse((await saved(page, button(page, "Save"))).buffer);
  expect(steps[0].network.nodes[0].table).toEqual([[0.51, 0.49]]);

  await button(page, "Add a node").click();
  await page.locator('[data-node="Node 3"]').waitFor();
  await button(page, "Remove this node").dblclick({ delay: 80 });
  await expect.poll(() => page.locator(".place").count()).toBe(2);
  await button(page, "Teaching network").click();
  await page.locator('[data-node="outcome"]').waitFor();
  await button(page, "Undo").click();
  await expect.poll(() => page.locator(".place").count()).toBe(2);
  expect(await page.locator("gyn-network[in-use]").count()).toBe(1);
});

test("typed cells follow their states, and a tap lands though the page shortens", async () => {
  const page = await site.open("network.html", { viewport: sizes.tablet, hasTouch: true });
  await button(page, "New network").click();
  await type(page, "States, with commas or ; between them", "True; False");
  await type(page, "True", "0.8");
  await type(page, "False", "0.2");
  await choose(page, "Finding on the calculators", "Vaginal bleeding");
  expect(await page.getByRole("textbox", { name: "yes", exact: true }).inputValue()).toBe("0.8");

  await button(page, "Teaching network").click();
  await page.locator('[data-node="outcome"]').waitFor();
  await tab(page, "Explore");
  await choose(page, "Node", "hCG ratio");
  await page.getByRole("textbox", { name: "Or a measurement" }).fill("1.2");
  await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  await page.locator('[data-state="Vaginal bleeding: yes"]').tap();
  await expect.poll(textOf(page.locator(".evidence .chips"))).toMatch(/1\.2.*bleeding: yes/);
});

test("a state named - is a finding in the calculator, and not a gap", async () => {
  const page = await site.open("network.html");
  const bif = `variable T { type discrete [2] { y, n }; } variable ER { type discrete [2] { "-", "+" }; }
    probability (T) { table 0.3, 0.7; } probability (ER | T) { (y) 0.9, 0.1; (n) 0.2, 0.8; }`;
  await open(page, "receptor.bif", Buffer.from(bif));
  await risk(page).toBe("30.0%");
  await tab(page, "Embed");
  await page.locator("gyn-risk").getByRole("radio", { name: "-", exact: true }).check();
  await expect.poll(textOf(page.locator("gyn-risk [data-model]").first())).toContain("65.9%"); // 0.27 / 0.41
});

test("a network of 300 nodes is drawn around whichever is chosen", async () => {
  const page = await site.open("network.html");
  const chain = Array.from(
    { length: 300 },
    (_, at) => `variable n${at} { type discrete [2] { a, b }; }
      probability (n${at} ${at ? `| n${at - 1}) { (a) 0.9, 0.1; (b) 0.2, 0.8; }` : ") { table 0.3, 0.7; }"}`,
  );
  await open(page, "chain.bif.gz", gzipSync(chain.join("\n")));
  await page.getByRole("heading", { name: "chain", exact: true }).waitFor();
  await choose(page, "Node", "n200");
  await page.locator('[data-state="n199: a"]').click();
  await expect
    .poll(() => page.locator('[data-node="n200"] .value tspan').first().textContent())
    .toBe("90.0%");
  await button(page, "Draw around the chosen node").click();
  await expect.poll(textOf(page.locator(".part"))).toContain("16 of 300 nodes, around n199");
  expect(await page.locator(".hidden-edges").allTextContents()).toEqual(["+1", "+1"]);
});

test("the example's network replaces the teaching network, with its own threshold and its origin", async () => {
  const page = await site.open("network.html");
  await tab(page, "Learn");
  await button(page, "Try a synthetic example").click();
  const cancel = button(page.locator(".job", { hasText: "Running the study" }), "Cancel");
  await cancel.click();
  await page.getByText("Settings", { exact: true }).click();
  await type(page, "Splits", "1000");
  await button(page, "Run the whole study").click();
  // Saving the open network leaves the study running.
  await tab(page, "Explore");
  await button(page, "Save").click();
  await page.getByText("Saving the network comes next.").waitFor();
  expect((await saved(page, cancel)).name).toBe("Teaching network.json");
  await tab(page, "Learn");
  await page.getByText("Settings", { exact: true }).click();
  await type(page, "Splits", "4");
  await button(page, "Run the whole study").click();
  await expect
    .poll(textOf(page.locator("#validation")), { timeout: 20_000 })
    .toMatch(/Network 257.*M1 257/);
  expect(await axeViolations(page)).toEqual([]);
  await type(page, "Splits", "5");
  await page.getByRole("textbox", { name: "Name of the network" }).fill("Learned network of ours");
  const { name, buffer } = await saved(page, button(page, "Save the model file"));
  expect(name).toBe("Learned network of ours.json");
  await button(page, "Explore this network").click();
  for (const event of ["failing", "ectopic"]) await choose(page, "Event", event);
  await button(page, "Show what it rests on").click();
  await expect
    .poll(textOf(page.locator("#sensitivity")))
    .toMatch(/Meets the threshold.*as learned/);
  expect(await textOf(page.locator(".evidence"))()).toMatch(/threshold.*95% credible interval/);
  await tab(page, "Embed");
  await button(page, "Embed this network").click();
  expect(await page.getByLabel("Script For").inputValue()).not.toMatch(/"support"|"provenance"/);

  const pul = await site.open("pul.html");
  await give(pul.locator("input[type=file]"), name, buffer);
  const shown = pul.locator('[data-model^="learned-network"]').first();
  await shown.waitFor();
  await enter(pul, { hcg_0h: 1000, hcg_48h: 1200 });
  await shown.scrollIntoViewIfNeeded();
  await expect
    .poll(textOf(shown))
    .toMatch(/At or above its threshold.*synthetic patients.*teaching network’s assumptions/);
  expect(await textOf(shown)()).toContain(`${100 * JSON.parse(buffer).bands[1].from}%`);
  expect(await pul.locator('[data-model="pul-teaching-network"]').count()).toBe(0);
}, 60_000);

test("a unit's own network has its threshold and origin on the PUL page, where NICE still leads", async () => {
  const { csv, recipe } = await exampleNetworkStudy(shared.workbench);
  const { network } = await learnNetwork(await shared.open(csv), {
    ...recipe,
    network: { prior: recipe.network.prior, bootstrap: 0 },
  });
  const pul = await site.open("pul.html");
  await give(
    pul.locator("input[type=file]"),
    "ours.json",
    Buffer.from(await writeNetwork(shared.workbench, network)),
  );
  const shown = pul.locator('[data-model^="learned-network"]').first();
  await shown.waitFor();
  for (const findings of [
    { hcg_0h: 1000, hcg_48h: 1200 },
    { red_flags: "no", hours_between: 24 },
    { hours_between: 48 },
  ]) {
    await enter(pul, findings);
    expect(await pul.locator("gyn-risk").evaluate(({ result }) => result.model)).toBe("pul-nice");
  }
  await expect
    .poll(textOf(shown))
    .toMatch(/At or above its threshold.*teaching network’s assumptions.*1\.2% is prior/);
});

test.skipIf(!hasOutsideData)(
  "70 nodes are explored by keyboard, and a bad file keeps them",
  async () => {
    const page = await site.open("network.html");
    await open(page, "hepar2.bif", gunzipSync(readFileSync(outside("networks/bif/hepar2.bif.gz"))));
    await page.locator(".place[tabindex='0']").focus();
    const first = await page.getByRole("combobox", { name: "Node" }).inputValue();
    for (const key of ["ArrowDown", "+", "Enter", "ArrowRight"]) await page.keyboard.press(key);
    expect(await page.getByRole("combobox", { name: "Node" }).inputValue()).not.toBe(first);
    await page.locator(".node.observed").waitFor();

    await open(page, "bad.net", readFileSync(outside("networks/dialects/continuous_Example.net")));
    await expect.poll(textOf(page.getByRole("alert"))).toMatch(/line \d+.*continuous/i);
    expect(await page.locator(".place").count()).toBe(70);
    await tab(page, "Embed");
    await expect.poll(() => page.locator("gyn-risk .node").count(), { timeout: 10_000 }).toBe(70);
  },
);
