import { stat } from "node:fs/promises";
import { InputError } from "../../core/errors.ts";
import type { Run } from "../../core/run.ts";
import type { Database } from "../../store/database.ts";
import { findRun } from "../../store/runs.ts";

/** The stored run that an argument names, or undefined where it names a file. */
export async function runUnlessFile(database: Database, place: string, except?: Run): Promise<Run | undefined> {
  const found = await stat(place).catch(() => undefined);
  if (found?.isFile()) return undefined;
  return findRun(database, place, except).catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error;
    if (found?.isDirectory()) throw new InputError(`${place} is a folder. Name the files in it, or a run.`);
    throw new InputError(`There is no file ${place}. ${error.message}`);
  });
}
