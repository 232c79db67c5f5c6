import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readCaseSet, writeCaseSet } from "../../../web/components/teaching/sets/case-set.ts";
import { pack, unpack } from "../../../web/components/teaching/sharing/packing.ts";
import { lessonSnippets } from "../../../web/components/teaching/sharing/snippets.ts";
import { blocks } from "../../support/docs.js";
import { seeded } from "../../support/random.js";

const text = readFileSync("tests/web/teaching/case-set-format-1.json", "utf8");
const file = JSON.parse(text);
const withCase = (change) => ({ ...file, cases: [{ ...file.cases[0], ...change }] });
const withImage = (image) => withCase({ pictures: [{ image }] });

test("a set of format 1 is written again as it was, however it was saved", () => {
  const windows = `\uFEFF${text.replaceAll("\n", "\r\n")}`;
  for (const content of [text, Buffer.from(windows), Buffer.from(windows, "utf16le")])
    expect(JSON.parse(writeCaseSet(readCaseSet(content), 2))).toEqual(file);
});

test("the manual's example is a case set", () => {
  expect(readCaseSet(blocks("docs/embedding.md", "json")[0]).cases).toHaveLength(1);
});

test.each([
  [{ ...file, format: 2 }, /format 2, and this release reads up to 1/],
  [{ ...file, cases: undefined }, /“cases” must be a list/],
  [{ ...file, cases: Array(201).fill({}) }, /at most 200 cases/],
  [{ ...file, cases: [file.cases[0], file.cases[0]] }, /Case 2: an earlier case has the id/],
  [withCase({ id: undefined }), /Case 1: “id” must be/],
  [withCase({ id: "summary" }), /“id” must be/],
  [withCase({ vignette: { _$litType$: 1 } }), /“vignette” must be text/],
  [withCase({ src: "model.json" }), /“src” is not a known key/],
  [withCase({ findings: { age: [50] } }), /“findings” must be/],
  [withCase({ pictures: [{ alt: "Nothing" }] }), /either “image” or “drawing”/],
  [withImage("scan.jpg"), /must be a JPEG/],
  [withImage("data:image/svg+xml;base64,PHN2Zy8+"), /must be a JPEG/],
  [withImage("data:image/jpeg;base64,PHN2Zy8+"), /must be a JPEG/],
  [withImage("data:image/jpeg;base64,/9j/A"), /must be a JPEG/],
])("a bad set is refused with its cause: %#", (given, cause) => {
  expect(() => readCaseSet(JSON.stringify(given))).toThrow(cause);
});

test("any text comes back from a link, and a link that is cut or changed gives no other", async () => {
  const { between, pick } = seeded(3);
  for (let run = 0; run < 40; ++run) {
    const given = Array.from({ length: between(1, 400) }, () => pick([...'a1 \n"&%#é≥😀'])).join(
      "",
    );
    const packed = pack(given);
    expect(packed).toMatch(/^[\w-]+z$/);
    expect(await unpack(packed)).toBe(given);
    const at = between(0, packed.length - 3);
    const changed = packed.slice(0, at) + (packed[at] === "A" ? "g" : "A") + packed.slice(at + 1);
    for (const bad of [packed.slice(0, at), changed])
      expect(await unpack(bad).catch(() => given)).toBe(given);
  }
  await expect(unpack(pack("0".repeat(33 << 20)))).rejects.toThrow(/over 32 MB/);
});

test("no link or frame is offered that would be too large to open", () => {
  const { next } = seeded(5);
  const offered = (numbers) =>
    Object.entries(
      lessonSnippets(
        { "model-file": JSON.stringify(Array.from({ length: numbers }, next)) },
        new URL("https://example.org/"),
      ),
    ).flatMap(([name, snippet]) => (snippet ? name : []));
  expect([100, 20_000, 120_000].map(offered)).toEqual([
    ["script", "frame", "link"],
    ["script", "frame"],
    ["script"],
  ]);
});
