import { escaped } from "../shared/markup.ts";

export const attributeNames = [
  "question",
  "models",
  "case",
  "locked",
  "sliders",
  "teach",
  "theme",
  "model-file",
  "src",
] as const;
export const slotNames = ["vignette", "prompt", "explanation"] as const;

/** An element's attributes and the text of its slots: all that a teaching snippet holds. */
export type Lesson = Partial<
  Record<(typeof attributeNames)[number] | (typeof slotNames)[number], string>
>;

const given = <Name extends keyof Lesson>(lesson: Lesson, names: readonly Name[]) =>
  names.flatMap((name) => (lesson[name] === undefined ? [] : [[name, lesson[name]] as const]));

export const paragraphs = (text: string) => text.split(/\n+/).filter((line) => line.trim());

/** `site` is the address of the site's folder. */
export function scriptSnippet(lesson: Lesson, site: URL): string {
  const attributes = given(lesson, attributeNames).map(([name, value]) =>
    value ? `${name}='${escaped(value).replaceAll("&#34;", '"')}'` : name,
  );
  const slots = given(lesson, slotNames).flatMap(([name, text]) =>
    paragraphs(text).map((line) => `  <p slot="${name}">${escaped(line)}</p>\n`),
  );
  // Until its script arrives, an element's content is shown as ordinary paragraphs.
  const secret =
    lesson.teach !== undefined && lesson.explanation
      ? "<style>gyn-risk:not(:defined) [slot=explanation] { display: none }</style>\n"
      : "";
  return `<script type="module" src="${new URL("gyn-risk.js", site).href}"></script>\n${secret}<gyn-risk ${attributes.join(" ")}>\n${slots.join("")}</gyn-risk>`;
}

/** The lesson travels in the fragment, which a browser does not send to the server. */
export function frameSnippet(lesson: Lesson, site: URL): string {
  const fragment = new URLSearchParams(
    given(lesson, [...attributeNames, ...slotNames]).map((pair) => [...pair]),
  );
  return `<iframe src="${new URL("embed.html", site).href}#${String(fragment).replaceAll("&", "&amp;")}" title="gynrisk teaching case" width="100%" height="720" frameborder="0"></iframe>`;
}
