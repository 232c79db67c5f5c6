// Which files are which case's, and which scan a region belongs to.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { file, mask, oblong, series, volume, zipOf } from "../../support/small-scan.js";
import * as api from "../../support/workbench.js";

const shared = api.useWorkbench({ workers: 1 });
const find = (files, options) => api.findCases(shared.workbench, files, options);
const namesIn = async (files, options) =>
  (await find(files, options)).cases.map((one) => one.name ?? one.id);
const patient = (prefix, number, more) =>
  series(prefix, { study: `2.25.9${number}`, series: `2.25.${number}`, shift: number, ...more });
const other = Uint32Array.of(0, 0, 2);
const means = ({ rows }) =>
  rows.map(({ readers }) => readers.map(({ features }) => features.MeanValue));

test("files are told apart as one case, several or a mask, by their content", async () => {
  const phases = [
    ...patient("Anna/plain/", 1),
    ...patient("Anna/venous/", 1, { series: "2.25.11" }),
  ];
  expect(await namesIn(phases)).toEqual(["Anna"]);
  expect(await namesIn(phases, { study: true })).toEqual(["Anna"]);
  expect(await namesIn([...patient("Anna/ct/", 1), mask("Anna/drawn/tumour.nrrd")])).toEqual([
    "Anna",
  ]);
  const three = [1, 2, 3].flatMap((number) => patient(`P${number}/`, number));
  expect(await namesIn(three)).toEqual(["P1", "P2", "P3"]);
  expect(await namesIn([1, 2].flatMap((number) => patient(`IM${number}`, number)))).toEqual([
    "scan-1",
    "scan-2",
  ]);
  expect(await find([mask("tumour.nrrd")])).toMatchObject({
    cases: [],
    masks: [{ name: "tumour.nrrd" }],
  });
});

test("loose volumes find their masks by name, and a mask without an image is named", async () => {
  const { cases, notes } = await find([
    volume("P1_ct.nrrd"),
    volume("P10.nrrd", {}, 1),
    mask("P1_mask.nrrd"),
    mask("P10 tumour.nrrd"),
    mask("P2_mask.nrrd"),
  ]);
  expect(means(await api.featureTable(shared.workbench, cases))).toEqual([[62.5], [63.5]]);
  expect(notes).toEqual(["These files belong to no case: “P2_mask.nrrd”."]);
});

test("a zipped study is a study, and no mask in it is ignored in silence", async () => {
  const zip = await zipOf("all.zip", [
    ...patient("study/P1/", 1),
    mask("study/P1/tumour.nrrd"),
    mask("study/P1/mask_reader2.nrrd", other),
    await zipOf("study/P2.zip", [...patient("", 2), mask("mask.nrrd"), mask("liver.nrrd", other)]),
    ...patient("study/P3/", 3),
    mask("study/P3/mask.nrrd"),
    file("study/P3/mask2.nii", "damaged"),
  ]);
  const table = await api.featureTable(shared.workbench, (await find([zip])).cases);
  expect(means(table)).toEqual([[63.5, -48.5], [64.5], [65.5]]);
  expect(table.rows.map(({ notes }) => notes.join())).toEqual([
    "Reader 1's region is from “tumour.nrrd”.",
    "Reader 1's region is from “mask.nrrd”, and not “liver.nrrd”.",
    expect.stringMatching(/^Reader 2's region was not used. “mask2.nii” is damaged/),
  ]);
});

const plain = series("a", { description: "Plain" });
const venous = series("b", { description: "Venous", series: "2.25.2", shift: 40 });
const arterial = series("0", { description: "Arterial", series: "2.25.3", shift: 20 });
const caseOf = (...files) => ({ id: "P1", image: files.flat(), masks: [] });

async function savedOn(one, regions) {
  const { geometry, fingerprint } = (await api.openCase(shared.workbench, one)).scan.layout;
  return api.writeRegions([{ ...one, drawn: { geometry, fingerprint, regions } }]);
}

test("a region follows its scan when the series change places, and opens on no other", async () => {
  const saved = await savedOn({ ...caseOf(plain, venous), series: "2" }, [oblong]);
  expect(saved).not.toMatch(/2\.25|Venous/);
  const measure = (...files) =>
    api.featureTable(shared.workbench, api.withRegions([caseOf(...files)], saved).cases);
  expect(means(await measure(arterial, plain, venous))).toEqual([[102.5]]);
  expect(means(await measure(volume("converted.nrrd", {}, 40)))).toEqual([[102.5]]);
  expect((await measure(arterial, plain)).failures).toMatchObject([{ code: "different_scan" }]);
});

test.each(["0.3.0", "0.4.0"])(
  "regions that %s saved open whole, with a query where two series fit",
  async (release) => {
    const saved = readFileSync(`tests/wasm/saved/${release}/regions.json`);
    const { cases } = api.withRegions(
      [caseOf(plain, venous), { ...caseOf(plain), id: "P2" }],
      saved,
    );
    const table = await api.featureTable(shared.workbench, cases);
    expect(means(table)).toEqual([[102.5, -9.5], [62.5]]);
    expect(table.rows.map(({ notes }) => notes.join())).toEqual([
      expect.stringMatching(/Check .* Venous/),
      "",
    ]);
  },
);

test("the fingerprint that regions are saved with never changes", async () => {
  expect((await api.openScan(shared.workbench, plain)).layout.fingerprint).toBe("e777e0ee20fff839");
});

test("a second file replaces no region unless told to, and leaves the rest as they were", async () => {
  const untouched = { ...caseOf(plain), id: "P2" };
  const first = await savedOn(caseOf(plain), [oblong]);
  const { cases } = api.withRegions([caseOf(plain), untouched], first);
  expect(api.withRegions(cases, first).cases[0]).toBe(cases[0]);

  const second = await savedOn(caseOf(plain), [other, other]);
  const kept = api.withRegions(cases, second);
  expect(kept.conflicts).toEqual([{ id: "P1", reader: 0 }]);
  expect(kept.cases[0].drawn.regions).toEqual([oblong, other]);
  expect(kept.cases[1]).toBe(untouched);
  expect(api.withRegions(cases, second, () => true).cases[0].drawn.regions).toEqual([other, other]);
  const elsewhere = api.withRegions(cases, await savedOn(caseOf(venous), [undefined, other]));
  expect([elsewhere.conflicts, elsewhere.cases]).toEqual([[{ id: "P1" }], cases]);
});
