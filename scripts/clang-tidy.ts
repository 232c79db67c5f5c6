// Runs clang-tidy on the native build's files, but for those that it has passed as they now are.
import { execFile, execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";

const build = "build/native";
const passed = process.argv[2] ?? "";
const commands = JSON.parse(readFileSync(`${build}/compile_commands.json`, "utf8")) as {
  file: string;
  command: string;
  output: string;
}[];

/** Changes with the checks, the flags, and any of the project's files that the object is made from. */
function keyOf({ command, output }: (typeof commands)[number]): string {
  const target = output.replace(`${resolve(build)}/`, "");
  const listed = execFileSync("ninja", ["-C", build, "-t", "deps", target], { encoding: "utf8" });
  if (!listed.includes("(VALID)")) throw new Error(`${target} has not been built.`);
  const sources = (listed.match(/(?<=^ {4}).+/gm) ?? []).map((path) => resolve(build, path));
  const hash = createHash("sha256").update(command.replaceAll(resolve("."), ""));
  for (const path of [".clang-tidy", ...sources.filter((one) => /\/(core|tests)\//.test(one))])
    hash.update(readFileSync(path));
  return hash.digest("hex");
}

mkdirSync(passed, { recursive: true });
const waiting = commands.filter(({ file }) => !/core\/(catalogue|schemas)\.cpp$/.test(file));
async function work() {
  for (let next; (next = waiting.pop());) {
    const stamp = join(passed, keyOf(next));
    if (existsSync(stamp)) continue;
    await promisify(execFile)("clang-tidy", ["--quiet", "-p", build, next.file]).then(
      () => writeFileSync(stamp, ""),
      (error: unknown) => {
        console.error((error as { stdout?: string }).stdout ?? error);
        process.exitCode = 1;
      },
    );
  }
}
await Promise.all(Array.from({ length: availableParallelism() }, work));
