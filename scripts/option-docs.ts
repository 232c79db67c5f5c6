// Writes the manual's tables of options from their schemas, each between the comments
// `<!-- options: PATH -->` and `<!-- end -->`. With --check, fails if one is out of date.
import { globSync, readFileSync, writeFileSync } from "node:fs";
import { format, resolveConfig } from "prettier";
import { flagName } from "../wasm/cli/flags.ts";
import {
  defaultText,
  optionAt,
  optionsIn,
  rangeText,
} from "../wasm/src/workbench/option-schema.ts";

const code = (text: string) => `\`${text}\``;

function table(path: string): string {
  const rows = Object.entries(optionsIn(optionAt(path === "recipe" ? "" : path)))
    .filter(([, option]) => !option["x-section"])
    .map(([key, option]) => {
      const flag = flagName(key, option);
      const allowed = option.enum?.map(code).join(", ") ?? rangeText(option);
      const meaning = `${option.description ?? ""}${allowed && ` (${allowed})`}`;
      return [code(key), flag ? code(`--${flag}`) : "", meaning, defaultText(option)];
    });
  const head = ["Key", "Flag", "Meaning", "Default"];
  const width = rows.some((row) => row[3]) ? 4 : 3;
  return [head, head.map(() => "---"), ...rows]
    .map((cells) => `| ${cells.slice(0, width).join(" | ")} |`)
    .join("\n");
}

for (const page of globSync("docs/*.md")) {
  const before = readFileSync(page, "utf8");
  const filled = before.replace(
    /(<!-- options: (\S+) -->).*?(<!-- end -->)/gs,
    (_, start: string, path: string, end: string) => [start, table(path), end].join("\n\n"),
  );
  if (filled === before) continue;
  const after = await format(filled, { ...(await resolveConfig(page)), parser: "markdown" });
  if (!process.argv.includes("--check")) writeFileSync(page, after);
  else if (after !== before)
    throw new Error(`${page} is out of date: run node scripts/option-docs.ts`);
}
