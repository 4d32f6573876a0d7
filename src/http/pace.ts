import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";

/** What all requests to one server share. */
export interface Turns {
  /** No request starts before this time, on the clock of `performance.now()`. */
  notBefore: number;
}

export async function wait(ms: number, signal: AbortSignal | undefined): Promise<void> {
  if (signal) setMaxListeners(0, signal);
  await sleep(Math.ceil(ms), undefined, { signal }).catch(() => signal?.throwIfAborted());
}

export async function takeTurn(turns: Turns, spacingMs: number, signal: AbortSignal | undefined): Promise<void> {
  // The time can move on while we sleep: another request takes the turn, or is told to back off.
  while (performance.now() < turns.notBefore) await wait(turns.notBefore - performance.now(), signal);
  signal?.throwIfAborted();
  if (spacingMs > 0) holdBack(turns, spacingMs);
}

export function holdBack(turns: Turns, ms: number): void {
  turns.notBefore = Math.max(turns.notBefore, performance.now() + ms);
}

/** Half a second, doubling to half a minute. The jitter keeps separate processes from returning together. */
export function backOff(retries: number): number {
  return Math.min(500 * 2 ** retries, 30_000) * (1 - Math.random() / 4);
}
