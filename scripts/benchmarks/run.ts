// Prints a Markdown table for each area. It fails if two sides disagree, and never for a time.
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Peer, Row, Rows, Timing } from "./row.ts";

const time = (seconds: number) =>
  seconds < 1 ? `${Number((1000 * seconds).toPrecision(3))} ms` : `${seconds.toFixed(2)} s`;

function compare(work: string, own: Timing, { name, run, tolerance }: Peer) {
  const theirs = run();
  if (typeof theirs === "string") return { peer: `${name}: not run, ${theirs}`, ratio: Infinity };
  const agrees =
    theirs.answers.length === own.answers.length &&
    theirs.answers.every((value, at) => Math.abs(value - (own.answers[at] ?? NaN)) <= tolerance);
  if (!agrees) {
    console.error(
      `${work}: ${own.answers.join(", ")} against ${name}’s ${theirs.answers.join(", ")}`,
    );
    process.exitCode = 1;
  }
  const ratio = theirs.seconds / own.seconds;
  const agreement = agrees ? (own.answers.length > 0 ? ", agreeing" : "") : ", DISAGREEING";
  return {
    peer: `${name}: ${time(theirs.seconds)}`,
    ratio,
    said: `${Number(ratio.toPrecision(3))}x${agreement}`,
  };
}

async function measure({ work, ours, peer = [], target }: Row): Promise<string[]> {
  const own = await ours();
  const peers = [peer]
    .flat()
    .map((one) => compare(work, own, one))
    .sort((a, b) => a.ratio - b.ratio);
  const ratio = peers.find(({ said }) => said)?.ratio;
  const verdict = (met: boolean) => (met ? "met" : "MISSED");
  const { megabytes } = own;
  const aims = [
    target?.ratio && `${target.ratio}x: ${ratio ? verdict(ratio >= target.ratio) : "not measured"}`,
    target?.seconds && `${time(target.seconds)}: ${verdict(own.seconds <= target.seconds)}`,
    target?.megabytes &&
      `${target.megabytes} MB: ${megabytes ? verdict(megabytes <= target.megabytes) : "not measured"}`,
  ];
  return [
    work,
    [time(own.seconds), own.note, megabytes && `${Math.round(megabytes)} MB`]
      .filter(Boolean)
      .join("; "),
    peers.map((one) => one.peer).join("; "),
    peers.flatMap(({ said }) => said ?? []).join("; "),
    aims.filter(Boolean).join("; "),
  ];
}

const areas = readdirSync(new URL("areas", import.meta.url)).map((file) =>
  file.replace(/\.ts$/, ""),
);
const wanted = process.argv.length > 2 ? process.argv.slice(2) : areas;
const unknown = wanted.find((area) => !areas.includes(area));
if (unknown) throw new Error(`“${unknown}” is not an area. They are ${areas.join(", ")}.`);

const folder = mkdtempSync(join(tmpdir(), "gynrisk-bench-"));
try {
  for (const area of wanted) {
    console.log(
      `\n## ${area}\n\n| work | gynrisk | peer | ratio | target |\n|---|---|---|---|---|`,
    );
    const { rows } = (await import(`./areas/${area}.ts`)) as { rows: Rows };
    for await (const row of rows(folder)) console.log(`| ${(await measure(row)).join(" | ")} |`);
  }
} finally {
  rmSync(folder, { recursive: true });
}
