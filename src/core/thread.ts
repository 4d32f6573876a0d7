import { parentPort, Worker } from "node:worker_threads";
import { messageOf } from "./errors.ts";
import { packagePath } from "./package.ts";

type Answer<Result> = { readonly result: Result } | { readonly error: string };

/** A thread that carries out orders one after another. It keeps the process alive only while it has some. */
export interface Thread<Order, Result> {
  send(order: Order): Promise<Result>;
  /** How many orders are not done yet. */
  backlog(): number;
  close(): Promise<void>;
}

/**
 * `entry` is a built file that calls `serveOrders`, because Node 20 cannot start a thread on TypeScript.
 * If the thread dies, every order from then on fails with what `onDeath` gives.
 */
export function startThread<Order, Result>(
  entry: string,
  workerData: unknown,
  onDeath: (error: Error) => Error = (error) => error,
): Thread<Order, Result> {
  const waiting: { resolve(result: Result): void; reject(error: Error): void }[] = [];
  // Half of V8's usual room for young objects keeps a long run under 250 MiB.
  const resourceLimits = { maxYoungGenerationSizeMb: 24 };
  const worker = new Worker(packagePath(entry), { workerData, execArgv: [], resourceLimits });
  let death: Error | undefined;
  worker.on("message", (answer: Answer<Result>) => {
    const caller = waiting.shift();
    if (waiting.length === 0) worker.unref();
    if ("error" in answer) caller?.reject(new Error(answer.error));
    else caller?.resolve(answer.result);
  });
  worker.on("error", (error) => {
    death = onDeath(error);
    for (const caller of waiting.splice(0)) caller.reject(death);
  });
  worker.unref();
  return {
    send(order) {
      if (death) return Promise.reject(death);
      worker.postMessage(order);
      worker.ref();
      return new Promise((resolve, reject) => waiting.push({ resolve, reject }));
    },
    backlog: () => waiting.length,
    close: async () => void (await worker.terminate()),
  };
}

/** The thread's side. */
export function serveOrders<Order, Result>(carryOut: (order: Order) => Promise<Result>): void {
  const reply = (answer: Answer<Result>): void => parentPort?.postMessage(answer);
  let last = Promise.resolve();
  parentPort?.on("message", (order: Order) => {
    last = last
      .then(() => carryOut(order))
      .then(
        (result) => reply({ result }),
        (error: unknown) => reply({ error: messageOf(error) }),
      );
  });
}
