import { readFileSync } from "node:fs";
import type { Plugin, Rolldown } from "vite";
import manifest from "../../package.json" with { type: "json" };
import { intendedUse } from "../../wasm/src/intended-use.ts";
import { questions } from "../lib/catalogue-files.ts";

/** Nothing but the site's own files may be loaded, and nothing can be sent anywhere else. */
const policy = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self'",
  "img-src 'self' blob:",
  "connect-src 'self'",
  "worker-src 'self' blob:",
  "manifest-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

const navigation = {
  ...Object.fromEntries(questions.map(({ id, page }) => [`${id}.html`, page.tab])),
  "register.html": "Register",
  "unit.html": "Unit",
  "validate.html": "Workbench",
  "learn.html": "Learn",
  "docs/index.html": "Manual",
};

/** A second row, on these pages alone. */
const workbench = {
  "validate.html": "Validate",
  "pool.html": "Pool",
  "develop.html": "Build",
  "network.html": "Networks",
  "radiomics.html": "Radiomics",
  "models.html": "My models",
};

/** Likewise. */
const classroom = {
  "learn.html": "Built-in cases",
  "cases.html": "Open a case set",
  "teach.html": "Write a case set",
};

/** Each page's guide in the manual. */
const guides: Record<string, string> = {
  ...Object.fromEntries(questions.map(({ id }) => [`${id}.html`, "calculators"])),
  "register.html": "register",
  "unit.html": "unit",
  "learn.html": "teaching",
  "cases.html": "teaching",
  "teach.html": "teaching",
  "validate.html": "validation",
  "pool.html": "pooling",
  "develop.html": "model-building",
  "network.html": "networks",
  "radiomics.html": "radiomics",
  "models.html": "published-models",
};

function links(name: string, pages: Record<string, string>, current: string): string {
  const link = ([address, label]: [string, string]) =>
    `<a href="./${address}"${address === current ? ' aria-current="true"' : ""}>${label}</a>`;
  return `<nav aria-label="${name}">${Object.entries(pages).map(link).join("")}</nav>`;
}

function header(page: string): string {
  const icon = readFileSync("web/site/public/icon.svg", "utf8").replace(
    "<svg",
    '<svg aria-hidden="true"',
  );
  const rows =
    page in workbench
      ? links("Site", navigation, "validate.html") + links("Workbench", workbench, page)
      : page in classroom
        ? links("Site", navigation, "learn.html") + links("Classroom", classroom, page)
        : links("Site", navigation, page === "manual.html" ? "docs/index.html" : page);
  return `<header><a class="skip" href="#main">Skip to the content</a><a class="wordmark" href="./">${icon}gynrisk</a>${rows}</header>
<aside id="update" aria-label="Update" hidden><span role="status">A new version of gynrisk is ready.</span><button id="accept-update">Update now</button><span id="update-waits">It waits until you have finished with this case.</span></aside>
<noscript><p>gynrisk needs JavaScript: it calculates on this device.</p></noscript>`;
}

function footer(page: string): string {
  const guide = guides[page];
  const help = guide ? ` · <a href="./docs/${guide}.html">Help with this page</a>` : "";
  return `<footer><p>${intendedUse} <a href="./docs/safety.html">Safety</a>${help} · <a href="./notices.txt">Licences</a></p><p id="offline" role="status"></p><button id="cache-everything" hidden>Make everything available offline</button><p id="version">Version ${manifest.version} (%build%)</p></footer>`;
}

/** A page's file holds only its title, scripts and `<main>`. This puts the site around them. */
function wrap(source: string, page: string): string {
  const at = source.indexOf("<main");
  const framed = page === "embed.html";
  const main = source.slice(at).replace("<main", '<main id="main"');
  const installable = `<link rel="manifest" href="./manifest.webmanifest" vite-ignore><link rel="apple-touch-icon" href="/icon-192.png"><script type="module" src="../offline/status.ts"></script>`;
  return `<!doctype html>
<html lang="en-GB"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content">
<meta name="referrer" content="no-referrer"><meta name="color-scheme" content="light dark">
<link rel="icon" href="/icon.svg"><link rel="stylesheet" href="./site.css">
${source.slice(0, at).replace("</title>", " · gynrisk</title>")}${framed ? "" : installable}</head>
${framed ? `<body class="framed">${main}` : `<body>${header(page)}${main}${footer(page)}`}</body></html>`;
}

const sourceOf = (file: Rolldown.OutputAsset | Rolldown.OutputChunk) =>
  file.type === "asset" ? file.names[0] : file.facadeModuleId;

export const shell = (): Plugin[] => [
  {
    name: "shell",
    transformIndexHtml: {
      order: "pre",
      handler: (source, { path }) => wrap(source, path.slice(1)),
    },
  },
  {
    // The script would ask for these only once it had arrived and run: a round trip later.
    name: "preload",
    transformIndexHtml: {
      order: "post",
      handler(source, { bundle = {}, path }) {
        const link = (attrs: Record<string, string | boolean>, name: string) => {
          const file = Object.values(bundle).find((one) => sourceOf(one)?.endsWith(name));
          return [
            {
              tag: "link",
              attrs: { ...attrs, href: `./${file?.fileName ?? ""}` },
              injectTo: "head" as const,
            },
          ];
        };
        // A page's form needs only its question, so its engine is left to follow.
        const [, question] = /<gyn-risk page question="(\w+)"/.exec(source) ?? [];
        const file = questions.find(({ id }) => id === question);
        const hasEpisodes = file?.sections.some(({ kind }) => kind === "episode");
        const needed = [
          `catalogue/${question ?? ""}.js`,
          ...(hasEpisodes ? ["episode/samples.ts"] : []),
        ];
        if (file) return needed.flatMap((name) => link({ rel: "modulepreload" }, name));
        return path === "/embed.html"
          ? link({ rel: "preload", as: "fetch", crossorigin: true }, "calculator.wasm")
          : [];
      },
    },
  },
];
