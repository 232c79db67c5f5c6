import { cpSync, globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { marked } from "marked";
import { escaped } from "../../web/components/shared/markup.ts";

function articleOf(markdown: string): string {
  return marked
    .parse(markdown, { async: false })
    .replace(/href="([^":]+)\.md(#[^"]*)?"/g, 'href="$1.html$2"')
    .replace(/<h([23])>(.*)<\/h/g, (_, level: string, title: string) => {
      const id = title
        .replace(/<.*?>|&.*?;|[^\w\s-]/g, "")
        .toLowerCase()
        .replaceAll(" ", "-");
      return `<h${level} id="${id}">${title}</h`;
    })
    .replaceAll("<table>", '<div class="scrolls" tabindex="0"><table>')
    .replaceAll("</table>", "</table></div>")
    .replaceAll("<pre>", '<pre tabindex="0">');
}

/** Sets each page of docs/ in the site's manual.html, which is only their template. */
export function writeManual(site: string): void {
  const template = readFileSync(join(site, "manual.html"), "utf8");
  rmSync(join(site, "manual.html"));
  cpSync("docs", join(site, "docs"), { recursive: true, filter: (path) => !path.endsWith(".md") });
  for (const path of globSync("docs/**/*.md")) {
    const markdown = readFileSync(path, "utf8");
    const page = template
      .replaceAll('="./', `="${relative(dirname(path), ".")}/`)
      .replaceAll("%title%", () => escaped(/^# (.*)/m.exec(markdown)?.[1] ?? ""))
      .replace("%content%", () => articleOf(markdown));
    mkdirSync(join(site, dirname(path)), { recursive: true });
    writeFileSync(join(site, path.replace(/md$/, "html")), page);
  }
}
