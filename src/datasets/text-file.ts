import { isUtf8 } from "node:buffer";
import { readFile, stat } from "node:fs/promises";
import { InputError, messageOf } from "../core/errors.ts";
import { LIMITS, megabytes } from "./limits.ts";

export async function readBytes(path: string): Promise<Buffer> {
  const refuse = (error: NodeJS.ErrnoException): never => {
    const cause = error.code === "ENOENT" ? "there is no such file" : messageOf(error);
    throw new InputError(`${path}: ${cause}. Check the path.`);
  };
  const file = await stat(path).catch(refuse);
  if (file.isDirectory()) throw new InputError(`${path} is a folder. Name a file in it.`);
  if (file.size > LIMITS.fileBytes) {
    throw new InputError(
      `${path} is ${megabytes(file.size)}, and the limit is ${megabytes(LIMITS.fileBytes)}. Split it.`,
    );
  }
  return readFile(path).catch(refuse);
}

/** Reads UTF-8, UTF-16 or Windows-1252. Every line ends in "\n". */
export async function readText(path: string): Promise<string> {
  const [bytes, { legacyHookDecode }] = await Promise.all([readBytes(path), import("@exodus/bytes/encoding-lite.js")]);
  return legacyHookDecode(bytes, isUtf8(bytes) ? "utf-8" : "windows-1252").replace(/\r\n?/g, "\n");
}
