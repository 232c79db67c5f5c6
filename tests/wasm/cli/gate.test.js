import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { cancers, clinic, rewritten, rowsOf } from "../../support/clinic.js";
import { gynrisk } from "../../support/command.js";
import { csvOf } from "../../support/workbench.js";

const folder = mkdtempSync(join(tmpdir(), "gynrisk-gate-"));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

const tidy = clinic();
const outcome = cancers.event.flatMap((value) => ["--outcome", `Histology=${value}`]);
const quick = ["--bootstrap", "0", "--json"];

/** The words of the first option that a refusal offers. */
function firstOption({ status, stderr }) {
  expect(status).toBe(1);
  const [, option, quoted, bare] = /^ {2}(--\S+) (?:"([^"]*)"|(\S+))/m.exec(stderr);
  return [option, quoted ?? bare];
}

test("a refusal gives the option that answers it", () => {
  const { "More than 10 locules": many, ...rest } = rowsOf(tidy, (list) => [...list, list[0]]);
  const columns = { ...rest, Locules: many.map((word) => Number(word === "yes")) };
  const inCm = (mm) => mm / 10;
  const table = file(
    "asked.csv",
    rewritten(columns, { "Lesion diameter": inCm, "Solid part diameter": inCm }),
  );
  const args = ["validate", table, ...outcome, "--model", "adnex", ...quick];
  const answers = [];
  for (let turn = 0; turn < 4; turn++) answers.push(...firstOption(gynrisk(...args, ...answers)));
  expect(answers.join(" ")).toBe(
    "--repeated-ids first --unit lesion_diameter=cm --column more_than_10_locules=Locules --unit solid_diameter=cm",
  );
  const plain = gynrisk("validate", file("tidy.csv", csvOf(tidy)), ...args.slice(2));
  expect(gynrisk(...args, ...answers).json().predictors[0].auc).toBe(
    plain.json().predictors[0].auc,
  );
});

test("a saved recipe asks next year for a renamed column and a new diagnosis", () => {
  const recipe = join(folder, "recipe.json");
  const first = file("first.csv", csvOf(tidy));
  gynrisk(
    "validate",
    first,
    ...outcome,
    "--model",
    "adnex",
    "--unit",
    "lesion_diameter=mm",
    "--save-recipe",
    recipe,
    ...quick,
  );
  expect(JSON.parse(readFileSync(recipe)).as_written).toBeUndefined();
  const next = rewritten(clinic(120, 2), { Histology: (dx, at) => (at ? dx : "Yolk sac") });
  const args = [
    "validate",
    file("next.csv", next.replace("CA125", "CA125 level")),
    "--recipe",
    recipe,
    "--json",
  ];
  const rename = firstOption(gynrisk(...args));
  expect(rename).toEqual(["--rename", "CA125=CA125 level"]);
  expect(firstOption(gynrisk(...args, ...rename))).toEqual(["--also-event", "Yolk sac"]);
  const counts = (option) => gynrisk(...args, ...rename, option, "Yolk sac").json().outcome;
  const [event, none, unknown] = ["--also-event", "--no-event", "--unknown"].map(counts);
  expect([
    event.events - unknown.events,
    none.non_events - unknown.non_events,
    unknown.unknown,
  ]).toEqual([1, 1, 1]);
});

test("a header may hold = and :", () => {
  const [y, x, site] = ["Cancer (1=yes)", "Ratio a:b (>=1)", "Site=A?"];
  const table = file(
    "signs.csv",
    csvOf({
      [y]: tidy.Histology.map((dx) => Number(cancers.event.includes(dx))),
      [x]: tidy.CA125.map((value, at) => (at === 1 ? ">=top" : value)),
      [site]: tidy.Age.map((_, at) => (at % 4 ? "A=1" : "B")),
    }),
  );
  const shared = [
    "--outcome",
    `${y}=1`,
    "--keep",
    `${site}=A=1`,
    "--code",
    `${x}:>=top=700`,
    ...quick,
  ];
  const [marker] = gynrisk(
    "validate",
    table,
    ...shared,
    "--marker",
    x,
    "--cut-off",
    `${x}=100`,
  ).json().predictors;
  expect(marker.n).toBe(90);
  expect(marker.accuracy.map(({ cut_off }) => cut_off)).toContain(100);
  const built = gynrisk("develop", table, ...shared, "--predictor", x, "--cuts", `${x}=100`).json();
  expect([built.training.n, built.options.predictors[0].cuts]).toEqual([90, [100]]);
});
