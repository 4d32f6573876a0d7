import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { InputError, messageOf } from "./errors.ts";

export interface UserModule {
  /** By name; the default export is under `default`. */
  readonly exports: Readonly<Record<string, unknown>>;
  /** Of the file's own bytes, without what it imports. */
  readonly hash: string;
}

export function isModulePath(name: string): boolean {
  return /\.[cm]?[jt]s$/i.test(name);
}

/** Loads a user's TypeScript or JavaScript file. A relative path starts at the working folder. */
export async function openModule(path: string): Promise<UserModule> {
  const file = resolve(path);
  const source = await readFile(file).catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === "ENOENT" ? `there is no file at ${file}` : error.message;
    throw new InputError(`Cannot load ${path}: ${cause}. Check the path.`);
  });
  const { createJiti } = await import("jiti");
  try {
    const loaded = await createJiti(import.meta.url, { interopDefault: false, fsCache: false }).import(file);
    // CommonJS can export a bare function.
    const exports = typeof loaded === "function" ? { default: loaded } : { ...(loaded as object) };
    return { exports, hash: createHash("sha256").update(source).digest("hex").slice(0, 16) };
  } catch (error) {
    throw new InputError(`Cannot load ${path}: ${messageOf(error).split("\nRequire stack")[0]}`, { cause: error });
  }
}
