import { binary } from "#binary";
import createModule from "#engine/workbench.js";
import { GynriskError, messageOf } from "../../error.ts";
import { errorOf, type Failure, type Message, type Reply, type Request } from "./messages.ts";

/** What a task has at hand in its worker. */
export interface Context {
  /** An operation of the core. */
  call: (operation: string, request?: object, input?: Uint8Array | string) => Reply;
  /** The same without a copy of the output, which is good only until the core is next called. */
  borrow: Context["call"];
  progress: (fraction: number) => void;
  /** Sends the next piece of the output, instead of returning all of it at the end. */
  send: (piece: Uint8Array<ArrayBuffer>) => void;
}

export type Task = (context: Context, request: Request) => Promise<Partial<Reply>>;

/** Operations that need a JavaScript library. Every other one goes straight to the core. */
const tasks: Record<string, () => Promise<Task>> = {
  "table.open": async () => (await import("../tables/read.ts")).readTable,
  "table.export": async () => (await import("../tables/write.ts")).exportScores,
  "table.scores": async () => (await import("../tables/score-lists.ts")).scoresWithLists,
  "validate.export_cut_offs": async () => (await import("../tables/write.ts")).exportCutOffs,
  "table.write": async () => (await import("../tables/write.ts")).writeWorkbook,
  "scan.open": async () => (await import("../images/read.ts")).readScan,
  "scan.survey": async () => (await import("../images/survey.ts")).surveyFiles,
  "mask.open": async () => (await import("../images/read-mask.ts")).readMask,
  "mask.export": async () => (await import("../images/write.ts")).writeMask,
};

function failureOf(error: unknown): Failure {
  if (!(error instanceof GynriskError)) return { code: "engine_failed", message: messageOf(error) };
  const { code, message, option, choices, rule }: Failure = error;
  return { code, message, option, choices, rule };
}

function valueOf(reply: string): unknown {
  const { value, error } = JSON.parse(reply) as { value?: unknown; error?: Failure };
  if (error) throw errorOf(error);
  return value;
}

/** The worker's side. Its first request is `start`, and it is sent one at a time. */
export function serve(post: (message: Message, transfer: ArrayBuffer[]) => void) {
  let module: ReturnType<typeof createModule> | undefined;

  return async (given: Request): Promise<void> => {
    let told = 0;
    const progress = (fraction: number) => {
      // Each step of a task counts from 0, so the fraction may fall as well as rise.
      if (Math.abs(fraction - told) >= 0.01) post({ progress: (told = fraction) }, []);
    };
    const send: Context["send"] = (piece) => post({ piece }, [piece.buffer]);
    try {
      module ??= binary("workbench", (given.request as { wasm?: string }).wasm).then(createModule);
      const core = await module;
      const borrow: Context["call"] = (operation, request = {}, input = "") => ({
        value: valueOf(core.respond(operation, JSON.stringify(request), input, progress)),
        output: core.output() as Uint8Array<ArrayBuffer>,
      });
      const call: Context["call"] = (...asked) => {
        const { value, output } = borrow(...asked);
        return { value, output: output.slice() };
      };
      const task = await tasks[given.operation]?.();
      const { value, output = new Uint8Array() } = task
        ? await task({ call, borrow, progress, send }, given)
        : call(given.operation, given.request, given.input);
      post({ reply: { value, output } }, [output.buffer]);
    } catch (error) {
      post({ failure: failureOf(error) }, []);
    }
  };
}
