import { spawnSync } from "node:child_process";

/** The least time of some runs, and numbers by which two sides are checked to agree. */
export interface Timing {
  seconds: number;
  answers: number[];
  note?: string;
  /** The peak of the process that did the work. */
  megabytes?: number;
}

export interface PeerTiming extends Timing {
  /** Its process, from start to exit. */
  wholeSeconds: number;
}

export interface Peer {
  name: string;
  /** It gives the reason if it cannot run here. */
  run: () => Timing | string;
  tolerance: number;
}

export interface Row {
  work: string;
  ours: () => Promise<Timing>;
  peer?: Peer | Peer[];
  /** How many times quicker than the fastest peer, or the most seconds and memory. */
  target?: { ratio?: number; seconds?: number; megabytes?: number };
}

/** Each file of areas/ exports one as `rows`. The folder is for its inputs, and is removed. */
export type Rows = (folder: string) => AsyncIterable<Row> | Iterable<Row>;

export async function timed(work: () => Promise<number[]>, runs = 3): Promise<Timing> {
  const timing: Timing = { seconds: Infinity, answers: [] };
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    timing.answers = await work();
    timing.seconds = Math.min(timing.seconds, (performance.now() - start) / 1000);
  }
  return timing;
}

/** For work that has no answer to compare. */
export const timedStep = (step: () => unknown, runs?: number) =>
  timed(() => Promise.resolve(step()).then(() => []), runs);

/** A peer's last line of output is its seconds, then its answers. It runs on one thread. */
function runPeer(
  program: string,
  setting: string,
  args: string[],
  probe: string[],
  needs: string[],
): PeerTiming | string {
  const command = process.env[setting] ?? program;
  const env = { ...process.env, OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1" };
  const found = spawnSync(command, probe, { env });
  if (found.error) return `no ${program} on PATH or in ${setting}`;
  if (found.status !== 0) return `${program} lacks ${needs.join(" or ")}`;
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(command, args, { env, encoding: "utf8" });
  if (status !== 0) throw new Error(`${program} failed: ${stderr}`);
  const [seconds = NaN, ...answers] = (stdout.trim().split("\n").at(-1) ?? "")
    .split(/\s+/)
    .map(Number);
  return { seconds, answers, wholeSeconds: (performance.now() - start) / 1000 };
}

/** `work` is an R expression that gives the answers; it is timed, and `setup` is not. */
export function inR(
  packages: string[],
  setup: string,
  work: string,
  runs = 3,
): PeerTiming | string {
  const load = packages.map((name) => `suppressMessages(library(${name}))`).join("; ");
  const timing = `times <- sapply(1:${runs}, function(run) system.time(answers <<- {${work}})[["elapsed"]])`;
  const script = [load, setup, timing, 'cat("\\n", sprintf("%.17g", c(min(times), answers)))'];
  return runPeer(
    "Rscript",
    "GYNRISK_RSCRIPT",
    script.flatMap((line) => ["-e", line.replaceAll("\n", " ")]),
    ["-e", load],
    packages,
  );
}

/** Likewise, with a Python expression that gives a list. */
export function inPython(
  modules: string[],
  setup: string,
  work: string,
  runs = 3,
): PeerTiming | string {
  const load = `import timeit, ${modules.join(", ")}`;
  const script = `${load}\n${setup}\nanswers = []\nprint(min(timeit.repeat(lambda: answers.append(${work}), number=1, repeat=${runs})), *answers[-1])`;
  return runPeer("python", "GYNRISK_PYTHON", ["-c", script], ["-c", load], modules);
}
