// A model holds its thread for up to a second at a time. On the main thread that would hold back questions, and be
// counted in the latency of every answer that came meanwhile. So models run in threads of their own, called lanes.
import { isMainThread, Worker } from "node:worker_threads";
import { InputError, messageOf } from "../core/errors.ts";
import { packagePath } from "../core/package.ts";
import type { Answer, Order, Outputs } from "./runtime-worker.ts";

export interface Lane {
  /** Those whose orders are under way, oldest first. */
  readonly waiting: { resolve(outputs: Outputs): void; reject(error: Error): void }[];
  thread?: Worker;
}

/**
 * Two texts side by side finish sooner than one after the other on twice the cores. Each lane holds its own copy of a
 * model, so more lanes would cost more memory than they are worth.
 */
export const LANES: readonly [Lane, Lane] = [{ waiting: [] }, { waiting: [] }];

export function send(lane: Lane, order: Order): Promise<Outputs> {
  lane.thread ??= start(lane);
  lane.thread.postMessage(order);
  lane.thread.ref();
  return new Promise((resolve, reject) => lane.waiting.push({ resolve, reject }));
}

function start(lane: Lane): Worker {
  const { waiting } = lane;
  // Microsoft's builds report usage to Microsoft unless this is set when they start.
  if (isMainThread) process.env.ORT_DISABLE_TELEMETRY = "1";
  if (process.env.ORT_DISABLE_TELEMETRY !== "1") {
    throw new InputError(
      "A worker thread cannot turn off ONNX Runtime's telemetry. Start Node with ORT_DISABLE_TELEMETRY=1.",
    );
  }
  const busy = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  // Ending the thread in the middle of a run would abort the process, and lose its exit status.
  process.once("exit", () => {
    while (Atomics.exchange(busy, 0, 1) === 1) Atomics.wait(busy, 0, 1);
  });
  // The built file, because Node 20 cannot start a thread on TypeScript.
  const worker = new Worker(packagePath("dist/models/runtime-worker.js"), { workerData: busy, execArgv: [] });
  worker.on("message", (answer: Answer) => {
    const caller = waiting.shift();
    if (waiting.length === 0) worker.unref();
    if ("error" in answer) caller?.reject(new Error(answer.error));
    else caller?.resolve(answer.outputs);
  });
  return worker.on("error", (error) => {
    lane.thread = undefined;
    Atomics.store(busy, 0, 0);
    const failure = new InputError(
      `ONNX Runtime does not load on ${process.platform} ${process.arch}: ${messageOf(error).split("\n")[0]}. ` +
        "Local models need Linux with glibc, Windows, or macOS on Apple silicon.",
    );
    for (const caller of waiting.splice(0)) caller.reject(failure);
  });
}
