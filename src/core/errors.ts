/** Bad usage, settings or input. The message names the place and the remedy. Exit status 2. */
export class InputError extends Error {
  override readonly name = "InputError";
}

/** A fault that every further request would meet too, such as a bad key or spent quota. It stops the run. */
export class FatalError extends Error {
  override readonly name: string = "FatalError";
}

/** So many rows failed one after another that the server is presumed broken. */
export class StreakError extends FatalError {}

/** The store cannot be read or written, as on a full disk. What it already holds is safe. */
export class StoreError extends FatalError {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
