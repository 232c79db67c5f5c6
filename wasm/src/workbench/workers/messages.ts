import { GynriskError } from "../../error.ts";
import type { Replies } from "../../generated/operations.ts";

/** One request to a worker. Bulk data travels beside the JSON. */
export interface Request<Name extends string = string> {
  operation: Name;
  request?: object;
  input?: Uint8Array | string;
  /** For a task that reads a file. A Blob is shared with the worker, not copied. */
  file?: Blob;
}

export interface Reply<Name extends string = string> {
  /** As core/api/schemas/operations.json declares it, which the tests check. */
  value: Name extends keyof Replies ? Replies[Name] : unknown;
  output: Uint8Array<ArrayBuffer>;
}

export interface Choice {
  value: string;
  preview?: string;
}

/** A file that can be read in several ways. Open it again with `option` set to one of `choices`. */
export class ChoiceNeeded extends GynriskError {
  readonly option: string;
  readonly choices: Choice[];

  constructor(message: string, option: string, choices: Choice[]) {
    super("choice_needed", message);
    this.option = option;
    this.choices = choices;
  }
}

/** An option with a bad value. `message` names it by its label, in the unit of its form field. */
export class OptionError extends GynriskError {
  /** Its keys, as in `develop.folds`. */
  readonly option: string;
  /** What follows its name in a sentence, as in "must be 0, or 2 or more". */
  readonly rule: string;

  constructor(message: string, option: string, rule: string) {
    super("invalid_recipe", message);
    this.option = option;
    this.rule = rule;
  }
}

/** An error as plain data, as the core writes it and as it crosses between threads. */
export interface Failure {
  code: string;
  message: string;
  option?: string;
  choices?: Choice[];
  rule?: string;
}

export function errorOf({ code, message, option = "", choices, rule }: Failure): GynriskError {
  if (choices) return new ChoiceNeeded(message, option, choices);
  return rule ? new OptionError(message, option, rule) : new GynriskError(code, message);
}

/** `piece` is the next part of a reply's output, for one too large to be held whole. */
export type Message =
  | { progress: number }
  | { piece: Uint8Array<ArrayBuffer> }
  | { reply: Reply }
  | { failure: Failure };

export interface Addresses {
  /** Where workbench.wasm is, if not in the package. */
  wasm?: string | URL;
  /** In a browser, where workbench-worker.js is, if not in the package. */
  worker?: string | URL;
}

/** A worker of either platform. The package picks spawn.ts or spawn.node.ts. */
export interface Thread {
  /** The address of the WebAssembly, as the worker is to be told it. */
  wasm?: string;
  post(request: Request): void;
  /** An idle worker must not keep Node running. */
  setBusy(busy: boolean): void;
  end(): void;
}

/** A worker that dies is heard as a failure: `out_of_memory`, or else `engine_failed`. */
export type Spawn = (addresses: Addresses, onMessage: (message: Message) => void) => Thread;
