import { GynriskError } from "../../error.ts";
import { joined } from "../bytes.ts";
import { Channel } from "./channel.ts";
import type { Addresses, Reply, Request } from "./messages.ts";

export interface Control {
  signal?: AbortSignal;
  /** The fraction done, which never falls. */
  onProgress?: (fraction: number) => void;
}

export interface ExportControl extends Control {
  /** Takes a file piece by piece as it is written, so that it is never held whole. */
  onOutput?: (piece: Uint8Array) => void;
}

export interface PoolOptions extends Addresses {
  /** The most workers for one job: by default one a core, up to 8. */
  workers?: number;
}

/** Each worker gets about this many ranges, so that none waits long for another. */
const rangesPerWorker = 8;
/** Milliseconds before more workers join a job. A shorter job is not worth starting them. */
const patience = 150;

/**
 * Workers. The home worker holds the tables and models, and answers requests in turn; the others
 * only run ranges of a job. Aborting ends whichever are at work, and the next request rebuilds the
 * home worker from the requests that were kept.
 */
export class Pool {
  readonly #options: PoolOptions;
  readonly #size: number;
  readonly #kept = new Map<unknown, Request>();
  #home?: Channel;
  #others: Channel[] = [];
  #queue: Promise<unknown> = Promise.resolve();
  #closed = false;

  constructor(options: PoolOptions) {
    const cores = typeof navigator === "undefined" ? 2 : navigator.hardwareConcurrency;
    this.#options = options;
    this.#size = Math.max(1, Math.floor(options.workers ?? Math.min(cores, 8)));
  }

  /** With `keepAs`, a request that succeeds is repeated to any new home worker, until `forget`. */
  ask<Name extends string>(
    request: Request<Name>,
    control: ExportControl = {},
    keepAs?: (reply: Reply) => unknown,
  ): Promise<Reply<Name>> {
    return this.#inTurn(control, async (home, report) => {
      const reply = await home.ask(request, report, control.onOutput);
      if (keepAs) this.#kept.set(keepAs(reply), request);
      return reply;
    });
  }

  /** Pools of one worker, for work in which each holds something of its own. Close them after. */
  separatePools(most: number): Pool[] {
    const options = { ...this.#options, workers: 1 };
    return Array.from({ length: Math.min(most, this.#size) }, () => new Pool(options));
  }

  forget(key: unknown): void {
    this.#kept.delete(key);
  }

  /** Plans, runs and merges a job; core/api/workbench/operation.hpp says how. */
  job<Name extends string>(
    { operation, request, input }: Request<Name>,
    control: Control = {},
  ): Promise<Reply<Name>> {
    return this.#inTurn(control, async (home, report) => {
      const planning = { operation: `${operation}.plan`, request, input };
      const plan = await home.ask(planning, (done) => report(0.2 * done));
      const { units } = plan.value as { units: number };
      const merging = units > 0 ? 0.8 : 0.2;
      const run = { operation: `${operation}.run`, input: plan.output };
      const parts = await this.#runRanges(home, run, units, (done) => report(0.2 + 0.6 * done));
      const merge = { operation: `${operation}.merge`, request, input: joined(parts) };
      return home.ask(merge, (done) => report(merging + (1 - merging) * done));
    });
  }

  close(): void {
    this.#closed = true;
    this.#kept.clear();
    const reason = new GynriskError("closed", "The workbench has been closed.");
    for (const channel of [this.#home, ...this.#others]) channel?.end(reason);
  }

  async #runRanges(home: Channel, run: Request, units: number, report: (done: number) => void) {
    const step = Math.ceil(units / (this.#size * rangesPerWorker));
    const waiting = Array.from({ length: units && Math.ceil(units / step) }, (_, at) => at);
    const parts: Uint8Array[] = [];
    const helping: Promise<unknown>[] = [];
    let done = 0;
    let over = false;
    const work = async (channel: Channel) => {
      for (let at; !over && (at = waiting.shift()) !== undefined;) {
        const [first, last] = [at * step, Math.min(units, (at + 1) * step)];
        try {
          parts[at] = (await channel.ask({ ...run, request: { first, last } })).output;
        } catch (error) {
          waiting.unshift(at);
          throw error;
        }
        report((done += last - first) / units);
      }
    };
    // A helper worker that cannot start, or that dies, leaves its ranges to the others.
    const help = (other: Channel) => helping.push(work(other).catch(() => undefined));
    const enlist = setTimeout(() => {
      this.#others = this.#others.filter(({ ended }) => !ended);
      while (this.#others.length < this.#size - 1) this.#others.push(new Channel(this.#options));
      for (const other of this.#others) other.ready.then(() => help(other)).catch(() => undefined);
    }, patience);

    try {
      while (done < units) {
        await work(home);
        await Promise.all(helping);
      }
      return parts;
    } finally {
      over = true;
      clearTimeout(enlist);
      await Promise.all(helping);
    }
  }

  async #homeWorker(): Promise<Channel> {
    if (this.#closed) throw new GynriskError("closed", "The workbench has been closed.");
    if (this.#home && !this.#home.ended) return this.#home;
    const home = (this.#home = new Channel(this.#options));
    await home.ready;
    // Replay every kept request, so that one which now fails does not lose the others.
    const failures: unknown[] = [];
    for (const request of this.#kept.values())
      await home.ask(request).catch((error: unknown) => failures.push(error));
    if (failures.length > 0) throw failures[0];
    return home;
  }

  #inTurn<Name extends string>(
    { signal, onProgress }: Control,
    work: (home: Channel, report: (fraction: number) => void) => Promise<Reply>,
  ): Promise<Reply<Name>> {
    let told = 0;
    const report = (fraction: number) => {
      if (fraction > told && !signal?.aborted) onProgress?.((told = fraction));
    };
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      let started = false;
      const abort = () => {
        reject(signal?.reason as Error);
        if (!started) return;
        this.#home?.end(signal?.reason);
        for (const other of this.#others) if (other.busy) other.end(signal?.reason);
      };
      signal?.addEventListener("abort", abort);
      this.#queue = this.#queue
        .then(async () => {
          signal?.throwIfAborted();
          started = true;
          const reply = await work(await this.#homeWorker(), report);
          report(1);
          return reply as Reply<Name>;
        })
        .finally(() => signal?.removeEventListener("abort", abort))
        .then(resolve, reject);
    });
  }
}
