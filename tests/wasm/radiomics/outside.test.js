// Other people's images: IBSI's phantoms, and a CT from TCIA in the forms in which files come.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { zipSync } from "fflate";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { gynrisk } from "../../support/command.js";
import { hasOutsideData, outside } from "../../support/data.js";
import { expectNear, openScan, useWorkbench } from "../../support/workbench.js";

const shared = useWorkbench();
const at = (path) => outside(`imaging/${path}`);
const open = (path, options) => openScan(shared.workbench, at(path), options);
const rowsOf = (path) =>
  Papa.parse(readFileSync(at(path), "utf8"), { header: true, skipEmptyLines: true }).data;
const plain = { set: "ibsi", aggregation: "volume", discretisation: "fixed_bin_size", bins: 25 };

async function digest(scan) {
  const hash = createHash("sha256");
  for (let slice = 0; slice < scan.layout.geometry.size[2]; slice++) {
    const values = await scan.slice(slice);
    expect(values.every(Number.isInteger)).toBe(true);
    hash.update(Int32Array.from(values));
  }
  return hash.digest("hex");
}

describe.skipIf(!hasOutsideData)("IBSI", () => {
  test.each([
    ["digital_phantom", "ibsi-none", 482],
    ["config_A", "ibsi-a", 346],
    ["config_B", "ibsi-b", 346],
    ["config_C", "ibsi-c", 210],
    ["config_D", "ibsi-d", 210],
    ["config_E", "ibsi-e", 210],
  ])("every value of %s is within tolerance, as the docs say", async (name, preset, count) => {
    const folder = preset === "ibsi-none" ? "ibsi_digital_phantom" : "ibsi_ct_phantom";
    const scan = await open(`${folder}/nifti/image/phantom.nii.gz`);
    const region = await scan.openMask(at(`${folder}/nifti/mask/mask.nii.gz`));
    const { features } = await scan.features(region, preset);
    const rows = rowsOf(`ibsi_reference/${name}.csv`).filter(
      ({ tag, reference_value }) =>
        reference_value !== "" &&
        /^(morph(?!_mask)|loc|ivh|stat|ih|cm|rlm|szm|dzm|ngt|ngl)_/.test(tag),
    );
    const error = (row) => Math.abs(features[row.tag].toPrecision(3) - row.reference_value);
    expect(rows).toHaveLength(count);
    expect(
      rows.filter((row) => !(error(row) <= +row.tolerance + 1e-9 * Math.abs(row.reference_value))),
    ).toEqual([]);

    const family = (prefix) => {
      const { length } = rows.filter(({ tag }) => tag.startsWith(`${prefix}_`));
      return length;
    };
    const line = [
      `\`${preset}\``,
      ...["morph", "loc", "ivh", "stat", "ih", "cm", "rlm", "szm", "dzm", "ngt", "ngl"].map(family),
      `${count}/${count}`,
      rows.filter((row) => error(row) === 0).length,
    ].join(" | ");
    const lines = readFileSync("docs/radiomics-features.md", "utf8")
      .replace(/ +/g, " ")
      .split("\n");
    expect(lines.findLast((one) => one.startsWith(`| \`${preset}\``))).toBe(`| ${line} |`);
  });
});

describe.skipIf(!hasOutsideData)("one CT in many forms", () => {
  const expected = hasOutsideData ? JSON.parse(readFileSync(at("expected_decode.json"))) : {};
  const clean = expected["sts_syntaxes/explicit_le"];
  const inputs = (folder) =>
    hasOutsideData ? readdirSync(at(folder)).map((name) => `${folder}/${name}`) : [];
  const images = [...inputs("sts_syntaxes"), ...inputs("sts_variants")].filter(
    (path) => !/mask|missing_slice|two_series/.test(path),
  );

  test.each(images)("%s has the same grid, values and features", async (path) => {
    const scan = await open(path);
    const { size, spacing, origin, axes } = scan.layout.geometry;
    expect(size).toEqual(clean.size);
    expectNear(
      [...spacing, ...origin, ...axes.flat()],
      [...clean.spacing, ...clean.origin_lps, ...clean.direction],
      1e-4,
    );
    expect(await digest(scan)).toBe(clean.sha256_int32le);
    const result = await scan.features(await scan.openMask(at("sts_syntaxes/mask.nii.gz")), plain);
    expectNear([result.voxels, result.features.stat_mean], [3449, 14.849232]);
    await scan.close();
  });

  test.each(images.filter((path) => path.includes("syntaxes")))(
    "%s, cut short, is never filled in",
    async (path) => {
      const [name, ...rest] = path.includes("image") ? [path] : inputs(path);
      const files = rest.map((other) => new File([readFileSync(at(other))], other));
      const cut = new File([readFileSync(at(name)).subarray(0, -300)], name);
      const opened = openScan(shared.workbench, [cut, ...files]).then(
        ({ layout }) => layout.notes?.join() ?? "",
        (error) => error.message,
      );
      expect(await opened).toMatch(/cut short|no readable slice/);
    },
  );

  test("a zip, with what a Mac adds to it, is the same", async () => {
    const folder = "sts_syntaxes/jpegls_lossless";
    const files = inputs(folder).flatMap((path) => [
      [path, readFileSync(at(path))],
      [`__MACOSX/${path}`, Buffer.from("fork")],
    ]);
    const zip = new File([zipSync(Object.fromEntries(files))], "CT.ZIP");
    const scan = await openScan(shared.workbench, zip);
    expect(await digest(scan)).toBe(clean.sha256_int32le);
    expect(scan.layout.notes).toEqual([]);
  });

  test("a whole study's slices equal its NIfTI, and its RTSTRUCT its mask", async () => {
    const scan = await open("sts_ct/STS_019/dicom");
    expect(await digest(scan)).toBe(await digest(await open("sts_ct/STS_019/CT_image.nii.gz")));
    const region = await scan.openMask(at("sts_ct/STS_019/dicom/mask/RS.dcm"));
    expect(region).toEqual(await scan.openMask(at("sts_ct/STS_019/CT_mask.nii.gz")));
    expect(await scan.extent(region)).toMatchObject({ voxels: 5564 });
    expect(scan.layout.acquisition).toMatchObject({ kvp: 140, contrast: false });
  });

  test("masks are matched through patient coordinates, whatever their label", async () => {
    const scan = await open("sts_syntaxes/rle");
    const region = await scan.openMask(at("sts_syntaxes/mask.nii.gz"));
    expect(await scan.openMask(at("sts_syntaxes/mask.nrrd"))).toEqual(region);
    for (const name of ["255", "ras", "z_reversed"])
      expect(await scan.openMask(at(`sts_variants/mask_${name}.nii.gz`)), name).toEqual(region);
    const one = await scan.features(await scan.openMask(at("sts_variants/mask_one_slice.nii.gz")));
    expectNear([one.slice, one.voxels, one.features.MeanValue], [2, 618, 28.02589]);
  });

  test.each([
    ["sts_variants/missing_slice", "sts_syntaxes/mask", /Slices 3 and 4 .* 1 slice is missing/],
    ["sts_variants/two_series_one_folder", "sts_syntaxes/mask", /2 series.*\n.*--series 1/],
    ["sts_syntaxes/rle", "sts_variants/mask_empty", /empty/],
    ["sts_syntaxes/rle", "sts_variants/mask_single_voxel", /single voxel|one voxel/],
    ["sts_syntaxes/rle", "sts_variants/mask_geometry_lost", /mm apart where the image's are/],
  ])("the command names what is wrong with %s and %s", (image, mask, cause) => {
    const { status, stdout, stderr } = gynrisk("features", at(image), at(`${mask}.nii.gz`));
    expect({ status, stdout }).toEqual({ status: 1, stdout: "" });
    expect(stderr).toMatch(cause);
  });

  test("either of two series can be chosen", async () => {
    const slices = async (series) =>
      (await open("sts_variants/two_series_one_folder", { series })).layout.geometry.size[2];
    expect((await slices("1")) + (await slices("2"))).toBe(6);
  });

  test("the command gives AK's 396 names, and pyradiomics' values where they mean the same", () => {
    const files = ["image", "mask"].map((part) => at(`slice512/slice512_${part}.nii.gz`));
    const { features, voxels } = gynrisk("features", ...files, "--json").json();
    const theirs = Object.fromEntries(
      rowsOf("slice512/pyradiomics_distance1.csv").map(Object.values),
    );
    expect(voxels).toBe(30_039);
    expect(Object.keys(features)).toEqual(
      rowsOf("ak_396_names.csv").map((row) => Object.values(row)[1]),
    );
    expectNear(
      [features.MeanValue, features.Variance, features.skewness, features.kurtosis + 3],
      ["Mean", "Variance", "Skewness", "Kurtosis"].map(
        (name) => +theirs[`original_firstorder_${name}`],
      ),
    );
  });
});
