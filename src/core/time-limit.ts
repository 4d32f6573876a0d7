import { setMaxListeners } from "node:events";

/** Node fires a timer at once if it is set further ahead than 24 days. */
export function timerMs(seconds: number): number {
  return Math.min(seconds * 1000, 2 ** 31 - 1);
}

export function onAbort(signal: AbortSignal, listener: () => void): void {
  // One signal serves every request in flight, and Node warns of a leak past ten listeners.
  setMaxListeners(0, signal);
  signal.addEventListener("abort", listener);
}

/**
 * Gives up on `work` at the time limit, with the message `late`, or on cancellation. That holds whether or not it
 * heeds the signal that it is given, which fires in both cases.
 */
export async function within<T>(
  { seconds, late, signal }: { readonly seconds: number; readonly late: string; readonly signal?: AbortSignal },
  work: (signal: AbortSignal) => T,
): Promise<Awaited<T>> {
  signal?.throwIfAborted();
  const limit = new AbortController();
  const stopped = new Promise<never>((_, reject) =>
    limit.signal.addEventListener("abort", () => reject(limit.signal.reason)),
  );
  const cancel = (): void => limit.abort(signal?.reason);
  const timer = setTimeout(() => limit.abort(new Error(late)), timerMs(seconds));
  if (signal) onAbort(signal, cancel);
  try {
    return await Promise.race([stopped, work(limit.signal)]);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", cancel);
  }
}
