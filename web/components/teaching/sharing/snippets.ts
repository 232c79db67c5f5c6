// The ways to hand students a lesson or a case set. `site` is the address of the site's folder.
import { escaped } from "../../shared/markup.ts";
import { paragraphs } from "../paragraphs.ts";
import { pack } from "./packing.ts";

export const attributeNames = [
  "question",
  "models",
  "case",
  "locked",
  "unlocked",
  "sliders",
  "teach",
  "ask",
  // Not in its slot, where it would show if the script were late or a course system removed it.
  "explanation",
  "theme",
  "model-file",
  "src",
] as const;
export const slotNames = ["vignette", "prompt"] as const;

/** An element's attributes and the text of its slots: all that a teaching snippet holds. */
export type LessonText = Partial<
  Record<(typeof attributeNames)[number] | (typeof slotNames)[number], string>
>;

/** One that would be too large to open is absent. */
export interface Snippets {
  script?: string;
  frame?: string;
  link?: string;
}

/** Firefox opens no address over 1 MB. */
const longestFrame = 1_000_000;
/** Past this a link is no longer something to paste into a message. */
const longestLink = 60_000;

const attribute = (name: string, value: string) =>
  value ? `${name}='${escaped(value).replaceAll("&#34;", '"').replaceAll("\n", "&#10;")}'` : name;

const scriptTag = (file: string, site: URL) =>
  `<script type="module" src="${new URL(file, site).href}"></script>`;

/** It is all that is left where a course system strips the rest. */
const fallback = (link: string | undefined, words: string) =>
  link ? `<p><a href="${escaped(link)}" target="_blank">${words}</a></p>\n` : "";

function frameOf(address: string, link: string | undefined): string | undefined {
  if (address.length > longestFrame) return undefined;
  return `<iframe src="${escaped(address)}" title="gynrisk teaching case" width="100%" height="720" frameborder="0"></iframe>\n${fallback(link, "Open it in a tab of its own")}`.trim();
}

function byFragment(fragment: string, site: URL): Snippets {
  const address = (page: string) => `${new URL(page, site).href}#${fragment}`;
  const link = fragment.length > longestLink ? undefined : address("cases.html");
  return { link, frame: frameOf(address("embed.html"), link) };
}

export function lessonSnippets(lesson: LessonText, site: URL): Snippets {
  const { link, frame } = byFragment(
    `lesson=${pack(JSON.stringify({ format: 1, ...lesson }))}`,
    site,
  );
  const attributes = attributeNames.flatMap((name) =>
    lesson[name] === undefined ? [] : attribute(name, lesson[name]),
  );
  const slots = slotNames.flatMap((name) =>
    paragraphs(lesson[name]).map((line) => `<p slot="${name}">${escaped(line)}</p>\n`),
  );
  const script = `${scriptTag("gyn-risk.js", site)}\n<gyn-risk ${attributes.join(" ")}>\n${slots.join("")}${fallback(link, "Open this case")}</gyn-risk>`;
  return { script, frame, link };
}

const setTag = (given: string, link: string | undefined, site: URL) =>
  `${scriptTag("gyn-cases.js", site)}\n<gyn-cases ${given}>\n${fallback(link, "Open the cases")}</gyn-cases>`;

/** `set` is the text of a set that has no pictures of the teacher's own. */
export function setSnippets(set: string, site: URL): Snippets {
  const { link, frame } = byFragment(`cases=${pack(set)}`, site);
  return { script: setTag(attribute("set", set), link, site), frame, link };
}

/** For a set that is hosted at `address`, as its web page or as its own file. */
export function hostedSnippets(address: URL, site: URL): Snippets {
  const isPage = !address.pathname.endsWith(".json");
  // The site's pages may fetch from no other origin.
  const { link, frame } = isPage
    ? { link: address.href, frame: frameOf(address.href, address.href) }
    : address.origin === site.origin
      ? byFragment(String(new URLSearchParams({ file: address.href })), site)
      : ({} as Snippets);
  return { script: setTag(attribute("src", address.href), link, site), frame, link };
}

/** A page for the teacher's own host, which holds the set and takes only its code from the site. */
export function setPage(set: string, title: string, site: URL): string {
  const policy = `default-src 'none'; script-src ${site.origin} 'wasm-unsafe-eval'; connect-src ${site.origin}; img-src blob: data:; base-uri 'none'; form-action 'none'`;
  return `<!doctype html>
<html lang="en-GB">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
<title>${escaped(title)}</title>
${scriptTag("gyn-cases.js", site)}
<main><gyn-cases ${attribute("set", set)}><p>These cases need JavaScript, and a connection to ${site.host}.</p></gyn-cases></main>
</html>
`;
}
