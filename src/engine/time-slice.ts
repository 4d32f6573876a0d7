import { setImmediate as nextTurn } from "node:timers/promises";

const SLICE_MS = 4;
/** When work began in this turn of the event loop. */
let opened: number | undefined;

/**
 * Waits for a turn of the event loop that has time left. Work that holds the thread starts after this, so that
 * questions leave, and replies are timed, within a few milliseconds however much of it waits.
 */
export async function timeSlice(): Promise<void> {
  do {
    await nextTurn();
    if (opened === undefined) setImmediate(() => (opened = undefined));
    opened ??= performance.now();
  } while (performance.now() - opened > SLICE_MS);
}
