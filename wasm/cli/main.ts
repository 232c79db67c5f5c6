#!/usr/bin/env node
import { messageOf } from "../src/error.ts";
import { load } from "../src/load.ts";
import { OptionError } from "../src/workbench/workers/messages.ts";
import { type Command, printable, UsageError } from "./command.ts";

const commands: Record<string, () => Promise<{ command: Command }>> = {
  models: () => import("./models.ts"),
  calc: () => import("./calc.ts"),
  assess: () => import("./assess.ts"),
  infer: () => import("./infer.ts"),
  define: () => import("./define.ts"),
  score: () => import("./score.ts"),
  validate: () => import("./validate.ts"),
  protocol: () => import("./protocol.ts"),
  pool: () => import("./pool.ts"),
  size: () => import("./size.ts"),
  features: () => import("./features.ts"),
  develop: () => import("./develop.ts"),
};

async function overview(): Promise<string> {
  const all = await Promise.all(Object.values(commands).map((open) => open()));
  const lines = all.map(({ command }) => `  ${command.usage}\n      ${command.summary}`);
  return `Usage:\n${lines.join("\n")}\n\nAdd --json for what the API returns, or --help for a command's options.`;
}

async function main([name = "--help", ...args]: string[]): Promise<number> {
  if (["--help", "-h", "help", "--version"].includes(name)) {
    console.log(name === "--version" ? (await load()).version : await overview());
    return 0;
  }
  const open = Object.hasOwn(commands, name) ? commands[name] : undefined;
  if (!open) throw new UsageError(`“${name}” is not a command.\n\n${await overview()}`);
  const { command } = await open();
  if (!args.includes("--help") && !args.includes("-h")) return command.run(args);
  console.log(`Usage: ${command.usage}\n\n${command.summary}\n\n${command.options}`);
  return 0;
}

// A reader such as `head` may leave before the output ends.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

try {
  process.exitCode = await main(process.argv.slice(2));
} catch (error) {
  const message =
    error instanceof OptionError
      ? (await import("./flags.ts")).refusalText(error, process.argv)
      : messageOf(error);
  console.error(`gynrisk: ${printable(message)}`);
  const code = (error as NodeJS.ErrnoException).code ?? "";
  const isMistake = error instanceof UsageError || error instanceof OptionError;
  process.exitCode = isMistake || code.startsWith("ERR_PARSE_ARGS") ? 2 : 1;
}
