import { globSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { defaultClientConditions, defineConfig, type Plugin, type UserConfig } from "vite";
import { notices, requireNotices } from "./scripts/notices.ts";
import { builtInLayouts } from "./scripts/site/layouts.ts";
import { writeManual } from "./scripts/site/manual.ts";
import { writeServiceWorker } from "./scripts/site/offline.ts";
import { pagesOfQuestions, questionPages } from "./scripts/site/question-pages.ts";
import { shell } from "./scripts/site/shell.ts";
import { squeezeTemplates } from "./scripts/site/templates.ts";

/** The elements' scripts, by their sources. */
const elements = {
  [resolve("web/components/calculator/index.ts")]: "gyn-risk.js",
  [resolve("web/components/teaching/sets/index.ts")]: "gyn-cases.js",
};

const define = { BUILT_IN_LAYOUTS: JSON.stringify(await builtInLayouts()) };

const common = (outDir: string, input: string[], preload = true): UserConfig => ({
  base: "./",
  define,
  logLevel: "warn",
  resolve: { conditions: ["gynrisk-source", ...defaultClientConditions] },
  build: {
    outDir: resolve(outDir),
    emptyOutDir: true,
    target: ["safari16.4", "chrome111", "firefox121"],
    assetsInlineLimit: 0,
    modulePreload: preload && { polyfill: false },
    rolldownOptions: {
      input,
      preserveEntrySignatures: "allow-extension",
      // Teachers' pages name the elements' scripts, so their addresses never change.
      output: {
        // One file for the element: a calculator's load is mostly round trips.
        codeSplitting: {
          groups: [{ name: "gyn-risk", test: /(calculator.gyn-risk|register.switch)\.ts$/ }],
        },
        // Chrome then compiles it on another thread as it arrives, and not piecemeal on the page's.
        postBanner: ({ name }) => (name === "gyn-risk" ? "//# allFunctionsCalledOnLoad" : ""),
        entryFileNames: ({ facadeModuleId }) =>
          elements[facadeModuleId ?? ""] ?? "assets/[name]-[hash].js",
      },
    },
  },
});

/** `also` is a further place for the file. */
const withNotices = (also?: string): Plugin => ({
  name: "notices",
  generateBundle(_options, bundle) {
    const source = notices();
    requireNotices(
      source,
      Object.values(bundle).flatMap((file) => (file.type === "chunk" ? file.moduleIds : [])),
    );
    this.emitFile({ type: "asset", fileName: "notices.txt", source });
    if (also) writeFileSync(also, source);
  },
});

const site = "dist/site";

export default defineConfig(({ mode }) =>
  mode === "element"
    ? {
        // A user's bundler renames the chunks, and would leave their preloads pointing at nothing.
        ...common("dist/package/element", Object.keys(elements), false),
        plugins: [squeezeTemplates(), withNotices("dist/package/notices.txt")],
      }
    : {
        ...common(site, [
          ...Object.keys(elements),
          ...questionPages,
          ...globSync("web/site/*.html").map((page) => resolve(page)),
        ]),
        root: "web/site",
        plugins: [
          pagesOfQuestions(),
          shell(),
          squeezeTemplates(),
          withNotices(),
          {
            name: "finish",
            async writeBundle() {
              writeManual(site);
              await writeServiceWorker(site);
            },
          },
        ],
      },
);
