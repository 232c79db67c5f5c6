import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { zipSync } from "fflate";
import {
  buildSignature,
  type ExtractionSettings,
  featureTable,
  joinFeatures,
  loadWorkbench,
  openScan,
  phantomStudy,
} from "gynrisk/workbench";
import { openSite } from "../browser.ts";
import { command } from "../process.ts";
import { inPython, type Row, type Rows, timed, timedStep } from "../row.ts";

const data = resolve(process.env.GYNRISK_DATA ?? "../shared/data", "imaging");
const families = ["firstorder", "glcm", "glrlm", "glszm", "gldm", "ngtdm"];
const phantom: [string, string] = [
  "ibsi_ct_phantom/nifti/image/phantom.nii.gz",
  "ibsi_ct_phantom/nifti/mask/mask.nii.gz",
];
const inVolume = {
  set: "ibsi",
  aggregation: "volume",
  discretisation: "fixed_bin_size",
  bins: 25,
} as const;

/** Both sides have the image and the region in memory. They agree on its mean and variance. */
async function extraction(
  work: string,
  files: [image: string, mask: string],
  ours: { settings: ExtractionSettings | string; answers: string[] },
  theirs: { options: string; classes: string[] },
  ratio: number,
): Promise<Row> {
  const [image = "", mask = ""] = files.map((file) => join(data, file));
  const workbench = await loadWorkbench({ workers: 1 });
  const scan = await openScan(workbench, image);
  const region = await scan.openMask(mask);
  const timing = await timed(async () => {
    const { features } = await scan.features(region, ours.settings);
    return ours.answers.map((name) => features[name] ?? NaN);
  }, 20);
  workbench.close();
  const setup = `import logging; logging.disable()
image, mask = (SimpleITK.ReadImage(path) for path in ${JSON.stringify([image, mask])})
extractor = radiomics.featureextractor.RadiomicsFeatureExtractor(binWidth=25, additionalInfo=False, ${theirs.options})
extractor.disableAllFeatures()
for name in ${JSON.stringify(theirs.classes)}: extractor.enableFeatureClassByName(name)`;
  const answers = `[float(found["original_firstorder_" + name]) for found in [extractor.execute(image, mask)] for name in ("Mean", "Variance")]`;
  return {
    work,
    ours: () => Promise.resolve(timing),
    peer: {
      name: "pyradiomics",
      run: () => inPython(["SimpleITK", "radiomics.featureextractor"], setup, answers, 20),
      tolerance: 1e-6,
    },
    target: { ratio },
  };
}

// The tests' writers of invented scans.
const support = (name: string) =>
  import(new URL(`../../../tests/support/${name}.js`, import.meta.url).href);
const { dicomSlice } = (await support("dicom")) as {
  dicomSlice: (geometry: object, slice: number, values: Int16Array) => Uint8Array;
};
const { nrrdFile } = (await support("nrrd")) as {
  nrrdFile: (geometry: object, values: Uint8Array, fields?: object) => Uint8Array;
};

const axes = [0, 1, 2].map((axis) => [0, 1, 2].map((part) => Number(part === axis)));
const gridOf = (slices: number) => ({
  size: [512, 512, slices],
  spacing: [0.7, 0.7, 1],
  origin: [0, 0, 0],
  axes,
});
const noise = Int16Array.from({ length: 512 * 512 }, (_, at) => ((at * 7919) % 400) - 200);

/** DICOM slices, and the mask of a ball that is 12 cm across or fills their height. */
function writeCase(folder: string, slices: number): [image: string, mask: string] {
  const [grid, mask] = [gridOf(slices), join(folder, "mask.nrrd")];
  mkdirSync(folder, { recursive: true });
  const inside = new Uint8Array(noise.length * slices);
  for (let slice = 0; slice < slices; slice++) {
    writeFileSync(join(folder, `${slice}.dcm`), dicomSlice(grid, slice, noise));
    for (let row = 0; row < 512; row++) {
      const half = Math.sqrt(60 ** 2 - (slice - slices / 2) ** 2 - (0.7 * (row - 256)) ** 2) / 0.7;
      const middle = (slice * 512 + row) * 512 + 256;
      if (half > 0) inside.fill(1, middle - half, middle + half);
    }
  }
  writeFileSync(mask, nrrdFile(grid, inside, { type: "uchar", encoding: "gzip" }));
  return [folder, mask];
}

const featuresCommand = (args: string[], runs = 1) => command(["features", ...args], runs);

async function* signatureRows(count: number, runs: number): AsyncIterable<Row> {
  const workbench = await loadWorkbench({ workers: 1 });
  const { cases, csv } = await phantomStudy(workbench, count);
  const clinical = await workbench.openTable(new Blob([csv]));
  let features = await featureTable(workbench, []);
  const measure = async () => [(features = await featureTable(workbench, cases)).rows.length];
  const size = count.toLocaleString("en-GB");
  yield {
    work: `Measuring ${size} phantoms for two readers, one worker`,
    ours: () => timed(measure, runs),
  };
  const build = async () => {
    const joined = await joinFeatures(features, clinical, "Id");
    const outcome = { column: "Outcome", event: "malignant" };
    await buildSignature(features, joined, { outcome, develop: { predictors: ["Age (years)"] } });
    await joined.table.close();
    return [];
  };
  yield {
    work: `Joining those ${size} and building their signature`,
    ours: () => timed(build, runs),
  };
  workbench.close();
}

async function* pageRows(series: string): AsyncIterable<Row> {
  const site = await openSite();
  try {
    const page = await site.page("radiomics.html");
    const press = (name: string) =>
      page.getByRole("button", { name, exact: true }).dispatchEvent("click");
    const shown = (selector: string) =>
      page.waitForFunction((one) => document.querySelector(one) !== null, selector);
    const row = (work: string, steps: () => Promise<unknown>): Row => ({
      work: `On the page: ${work}`,
      ours: () => timedStep(steps, 1),
    });
    yield row("the 300 DICOM slices and their mask, to the features", async () => {
      await page.getByLabel("Open a DICOM folder").setInputFiles(series);
      await shown(".region");
    });
    await press("Try a synthetic example");
    await page.getByText("120 rows").waitFor();
    yield row("measuring the example's 120 phantoms, and building the model", async () => {
      await press("Measure every case");
      await shown("#join .primary:enabled");
      await press("Build the model");
      await shown("#model");
    });
    await press("Use it for a new patient");
    await page.getByRole("button", { name: "Try a phantom" }).waitFor();
    yield row("a new phantom, to its Radscore and nomogram", async () => {
      await press("Try a phantom");
      await shown(".risk b");
    });
  } finally {
    await site.close();
  }
}

export const rows: Rows = async function* (folder) {
  if (existsSync(data)) {
    yield await extraction(
      "`li-2d`, a region of 30,039 pixels",
      ["slice512/slice512_image.nii.gz", "slice512/slice512_mask.nii.gz"],
      { settings: "li-2d", answers: ["MeanValue", "Variance"] },
      {
        options: "force2D=True, distances=[1, 4, 7]",
        classes: ["firstorder", "glcm", "glrlm", "glszm", "shape2D"],
      },
      75,
    );
    yield await extraction(
      "Intensity and texture in 3D, IBSI's CT phantom",
      phantom,
      { settings: inVolume, answers: ["stat_mean", "stat_var"] },
      { options: "", classes: families },
      30,
    );
    yield await extraction(
      "The same with morphology, local intensity and the intensity-volume histogram",
      phantom,
      {
        settings: { ...inVolume, morphology: true, ivh: "intensities" },
        answers: ["stat_mean", "stat_var"],
      },
      { options: "", classes: [...families, "shape"] },
      10,
    );
  } else console.error("Three radiomics rows are left out: GYNRISK_DATA has no imaging folder.");

  const usual = writeCase(join(folder, "usual"), 300);
  const volume = join(folder, "ct.nrrd");
  const values = Buffer.concat(Array<Buffer>(300).fill(Buffer.from(noise.buffer)));
  writeFileSync(volume, nrrdFile(gridOf(300), values));
  yield {
    work: "`gynrisk features` on 512 × 512 × 300 DICOM slices",
    ours: () => featuresCommand(usual, 2),
    target: { megabytes: 600 },
  };
  yield {
    work: "The same as one NRRD file",
    ours: () => featuresCommand([volume, usual[1]], 2),
    target: { megabytes: 600 },
  };
  const zipped = join(folder, "ct.zip");
  writeFileSync(zipped, zipSync({ "ct.nrrd": readFileSync(volume) }, { level: 1 }));
  yield {
    work: "That NRRD file inside a zip",
    ours: () => featuresCommand([zipped, usual[1]], 2),
    target: { megabytes: 600 },
  };
  yield {
    work: "The DICOM slices with `ibsi-c`, on a ball of 12 cm",
    ours: () => featuresCommand([...usual, "--preset", "ibsi-c"], 1),
  };
  yield {
    work: "1,024 DICOM slices, which is the limit",
    ours: () => featuresCommand(writeCase(join(folder, "longest"), 1024), 1),
  };
  const [first] = writeCase(join(folder, "study", "0"), 60);
  for (let at = 1; at < 12; at++)
    cpSync(first, join(folder, "study", String(at)), { recursive: true });
  yield {
    work: "A study of 12 cases of 60 DICOM slices, a worker a core",
    ours: () => featuresCommand([join(folder, "study"), "-o", join(folder, "features.csv")], 1),
  };
  yield* signatureRows(120, 2);
  yield* signatureRows(1200, 1);
  yield* pageRows(usual[0]);
};
