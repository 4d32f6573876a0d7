import { STATUS } from "./status.ts";

/** Long enough for a step that heeds the signal to clean up. Others, such as loading a user's module, never would. */
const GRACE_MS = 1000;

let windsUp = false;

/** The first Ctrl-C asks the command to stop, and soon ends it. The second ends it at once. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  const interrupt = (): void => {
    if (controller.signal.aborted) process.exit(STATUS.interrupted);
    controller.abort();
    if (!windsUp) setTimeout(() => process.exit(STATUS.interrupted), GRACE_MS);
  };
  process.on("SIGINT", interrupt).on("SIGTERM", interrupt);
  return controller.signal;
}

/** From here on the command has work to store and report, so after Ctrl-C it may take the time that this needs. */
export function allowWindUp(): void {
  windsUp = true;
}
