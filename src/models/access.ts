import { mkdir } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Env } from "../core/env.ts";

export interface DownloadProgress {
  readonly model: string;
  readonly file: string;
  readonly receivedBytes: number;
  /** Absent when the server gave no length. */
  readonly totalBytes?: number;
}

/** How models are fetched and run. None of it changes a number. */
export interface ModelAccess {
  /** Read for `ANSWERKEY_CACHE`, `ANSWERKEY_THREADS` and the `HF_` variables. The process's own by default. */
  readonly env?: Env;
  readonly onDownload?: (progress: DownloadProgress) => void;
  readonly signal?: AbortSignal;
}

export function cacheFolder({ env = process.env }: ModelAccess): string {
  if (env.ANSWERKEY_CACHE) return resolve(env.ANSWERKEY_CACHE);
  if (env.XDG_CACHE_HOME) return join(env.XDG_CACHE_HOME, "answerkey");
  if (process.platform === "win32" && env.LOCALAPPDATA) return join(env.LOCALAPPDATA, "answerkey", "Cache");
  return join(homedir(), process.platform === "darwin" ? "Library/Caches" : ".cache", "answerkey");
}

/** Runs `work` while no other process writes to `folder`. The lock of a killed process lapses by itself. */
export async function withLock<T>(folder: string, signal: AbortSignal | undefined, work: () => Promise<T>): Promise<T> {
  const { lock } = await import("proper-lockfile");
  await mkdir(folder, { recursive: true });
  for (;;) {
    // Files are renamed into place whole, so a lock that lapsed while the machine slept costs only repeated work.
    const release = await lock(folder, { stale: 20_000, onCompromised: () => undefined }).catch(
      (error: NodeJS.ErrnoException) => (error.code === "ELOCKED" ? undefined : Promise.reject(error)),
    );
    if (release) return work().finally(() => release().catch(() => undefined));
    await sleep(200, undefined, { signal });
  }
}
