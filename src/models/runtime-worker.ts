// The thread in which ONNX Runtime works. See runtime.ts.
import { parentPort, workerData } from "node:worker_threads";
import type { InferenceSession } from "onnxruntime-node";
import { messageOf } from "../core/errors.ts";

export interface Feed {
  readonly data: Int32Array | Float32Array;
  /** A vector when absent. */
  readonly shape?: readonly number[];
}

export type Order = { readonly session: number } & (
  | { readonly open: Uint8Array; readonly options: InferenceSession.SessionOptions }
  | { readonly run: Readonly<Record<string, Feed>> }
  | { readonly close: true }
);

export type Outputs = Record<string, Float32Array>;

/** One for each order, in the same order. */
export type Answer = { readonly outputs: Outputs } | { readonly error: string };

/** 1 while an order is being carried out, or once the process is ending. */
const busy: Int32Array = workerData;
const sessions = new Map<number, InferenceSession>();
// The build puts a copy of the package into `dist/node_modules`.
const runtime = (await import("onnxruntime-node")).default;

async function carryOut(order: Order): Promise<Outputs> {
  const session = sessions.get(order.session);
  if ("open" in order) sessions.set(order.session, await runtime.InferenceSession.create(order.open, order.options));
  if ("close" in order && sessions.delete(order.session)) await session?.release();
  if (!("run" in order)) return {};
  if (!session) throw new Error("The model is closed.");
  const inputs = Object.entries(order.run).map(([name, { data, shape = [data.length] }]) => [
    name,
    new runtime.Tensor(data instanceof Int32Array ? "int32" : "float32", data, shape),
  ]);
  const results = Object.entries(await session.run(Object.fromEntries(inputs)));
  return Object.fromEntries(results.map(([name, { data }]) => [name, data as Float32Array]));
}

async function answer(order: Order): Promise<void> {
  if (Atomics.exchange(busy, 0, 1) === 1) return;
  const reply: Answer = await carryOut(order).then(
    (outputs) => ({ outputs }),
    (error: unknown) => ({ error: messageOf(error) }),
  );
  Atomics.store(busy, 0, 0);
  Atomics.notify(busy, 0);
  parentPort?.postMessage(reply);
}

let last = Promise.resolve();
parentPort?.on("message", (order: Order) => {
  last = last.then(() => answer(order));
});
