import { spawn } from "#spawn";
import { GynriskError } from "../../error.ts";
import { joined } from "../bytes.ts";
import { type Addresses, errorOf, type Message } from "./messages.ts";
import type { Failure, Reply, Request, Thread } from "./messages.ts";

interface Pending {
  resolve: (reply: Reply) => void;
  reject: (reason: unknown) => void;
  onProgress?: (fraction: number) => void;
  onOutput?: (piece: Uint8Array) => void;
  /** The pieces of output received so far, if there is no `onOutput` to take them. */
  pieces: Uint8Array[];
}

/** The error for a worker that died. The pool then starts another and restores its state. */
const stopped = (code: string, cause: string) =>
  new GynriskError(
    code,
    code === "out_of_memory"
      ? "There is not enough memory for this. What was open is kept: try again with less at once."
      : `The work stopped unexpectedly (${cause}). What was open is kept: try again, and with less at once if it recurs.`,
    { cause },
  );

/** One worker, asked one thing at a time. Once it has ended it stays so. */
export class Channel {
  /** Settles when the worker has checked its known answers. */
  readonly ready: Promise<unknown>;
  ended = false;
  readonly #thread: Thread;
  #pending?: Pending;

  constructor(addresses: Addresses) {
    this.#thread = spawn(addresses, (message) => this.#hear(message));
    const start = { operation: "start", request: { wasm: this.#thread.wasm } };
    this.ready = this.ask(start).catch((error: unknown) => {
      this.end(error);
      if (!(error instanceof GynriskError) || error.code !== "engine_failed") throw error;
      const message = `The workbench could not start: ${error.cause as string}. It needs WebAssembly with SIMD.`;
      throw new GynriskError("engine_unavailable", message);
    });
  }

  get busy(): boolean {
    return this.#pending !== undefined;
  }

  ask(
    request: Request,
    onProgress?: Pending["onProgress"],
    onOutput?: Pending["onOutput"],
  ): Promise<Reply> {
    return new Promise((resolve, reject) => {
      if (this.ended) throw new GynriskError("closed", "The worker has ended.");
      this.#thread.post(request);
      this.#pending = { resolve, reject, onProgress, onOutput, pieces: [] };
      this.#thread.setBusy(true);
    });
  }

  end(reason: unknown): void {
    this.ended = true;
    this.#thread.end();
    this.#settle()?.reject(reason);
  }

  #settle(): Pending | undefined {
    const pending = this.#pending;
    this.#pending = undefined;
    this.#thread.setBusy(false);
    return pending;
  }

  #take(piece: Uint8Array): void {
    try {
      if (this.#pending?.onOutput) this.#pending.onOutput(piece);
      else this.#pending?.pieces.push(piece);
    } catch (error) {
      // `onOutput` failed, so stop the worker: the rest of its output has nowhere to go.
      this.end(error);
    }
  }

  #hear(message: Message): void {
    if ("progress" in message) this.#pending?.onProgress?.(message.progress);
    else if ("piece" in message) this.#take(message.piece);
    else if ("reply" in message) this.#resolve(message.reply);
    else this.#fail(message.failure);
  }

  #resolve(reply: Reply): void {
    const pending = this.#settle();
    pending?.resolve(
      pending.pieces.length > 0 ? { ...reply, output: joined(pending.pieces) } : reply,
    );
  }

  #fail(failure: Failure): void {
    const { code, message } = failure;
    // After a trap or a full heap, nothing in that memory can be trusted.
    if (code === "engine_failed" || code === "out_of_memory") this.end(stopped(code, message));
    else this.#settle()?.reject(errorOf(failure));
  }
}
