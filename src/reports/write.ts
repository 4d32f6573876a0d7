import { constants, createReadStream, createWriteStream, existsSync, rmSync } from "node:fs";
import { access, mkdir, rename, rm, stat } from "node:fs/promises";
import { dirname, extname, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { InputError, messageOf } from "../core/errors.ts";
import type { ReportFormat } from "./format.ts";

const FORMATS: Readonly<Record<string, () => Promise<{ format: ReportFormat }>>> = {
  ".json": () => import("./json.ts"),
  ".html": () => import("./html.ts"),
  ".txt": () => import("./text.ts"),
  ".xlsx": () => import("./workbook.ts"),
  ".md": () => import("./markdown.ts"),
  ".xml": () => import("./junit.ts"),
  ".csv": () => import("./csv.ts"),
};

/** The format for a report at `path`. Refuses, unless forced, a path that holds one of the user's own files. */
export async function formatFor(path: string, force = false, extension = extname(path)): Promise<ReportFormat> {
  const load = FORMATS[extension.toLowerCase()];
  if (!load) throw new InputError(`${path}: a report's name must end in ${Object.keys(FORMATS).join(", ")}.`);
  const { format } = await load();
  await checkReplaceable(path, format.isReport, force);
  return format;
}

/** The folder need not exist yet, if it can be made. */
export async function checkFolder(folder: string): Promise<void> {
  let nearest = resolve(folder);
  while (!existsSync(nearest) && nearest !== dirname(nearest)) nearest = dirname(nearest);
  try {
    if (!(await stat(nearest)).isDirectory()) throw new Error(`${nearest} is a file`);
    await access(nearest, constants.W_OK);
  } catch (error) {
    throw new InputError(`Cannot write in ${folder}: ${messageOf(error)}. Choose another folder.`);
  }
}

export async function checkReplaceable(path: string, isReport: ReportFormat["isReport"], force = false): Promise<void> {
  await checkFolder(dirname(path));
  const existing = await stat(path).catch(() => undefined);
  if (existing?.isDirectory()) throw new InputError(`${path} is a folder. Name a file for the report.`);
  if (existing?.size && !force && !(await isReport(await text(createReadStream(path, { end: 4095 })), path))) {
    throw new InputError(`${path} exists and is not an Answerkey report. Choose another name, or add --force.`);
  }
}

/** The file appears whole or not at all, so a failure never costs the one that was there. */
export async function writeWhole(
  path: string,
  chunks: AsyncIterable<string | Uint8Array> | Iterable<string>,
): Promise<void> {
  const partial = `${path}.${process.pid}.partial`;
  const discard = (): void => rmSync(partial, { force: true });
  process.once("exit", discard);
  try {
    await mkdir(dirname(path), { recursive: true });
    await pipeline(chunks, createWriteStream(partial, { highWaterMark: 1 << 20 }));
    await rename(partial, path);
  } catch (error) {
    await Promise.allSettled([rm(partial)]);
    throw new InputError(`Cannot write ${path}: ${messageOf(error)}. Check the folder, and that the disk has room.`);
  } finally {
    process.off("exit", discard);
  }
}
