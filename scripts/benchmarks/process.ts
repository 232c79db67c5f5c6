// Work in a Node process of its own, timed from start to exit, with its peak memory.
import { spawnSync } from "node:child_process";
import { timed, type Timing } from "./row.ts";

// Not maxRSS, which a process inherits from the one that starts it.
const sendStatus = `data:text/javascript,import { readFileSync, writeSync } from "node:fs";
  import { isMainThread } from "node:worker_threads";
  if (isMainThread && process.platform === "linux") process.on("exit", () => writeSync(3, readFileSync("/proc/self/status")))`;

/** From a process's status file, which only Linux has. */
export const peakMegabytes = (status: string) =>
  Number(/VmHWM:\s*(\d+)/.exec(status)?.[1]) * 1024e-6;

/** `answersIn` reads what the process prints, which is otherwise thrown away. */
export async function inNode(
  args: string[],
  runs = 3,
  expectedStatus = 0,
  answersIn?: (output: string) => number[],
): Promise<Timing> {
  let megabytes = NaN;
  const run = () => {
    const { status, output } = spawnSync(process.execPath, ["--import", sendStatus, ...args], {
      encoding: "utf8",
      stdio: ["ignore", answersIn ? "pipe" : "ignore", "pipe", "pipe"],
    });
    if (status !== expectedStatus) throw new Error(output[2] ?? "");
    megabytes = peakMegabytes(output[3] ?? "");
    return Promise.resolve(answersIn?.(output[1] ?? "") ?? []);
  };
  return { ...(await timed(run, runs)), megabytes };
}

export const command: typeof inNode = (args, ...rest) =>
  inNode(["dist/package/cli/main.js", ...args], ...rest);
