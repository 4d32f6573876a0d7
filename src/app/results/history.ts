import type { Run } from "../../core/run.ts";
import type { Tally } from "../../core/summary.ts";
import type { Database } from "../../store/database.ts";
import { countRows, listRuns } from "../../store/runs.ts";

export interface RunEntry extends Run {
  readonly state: "complete" | "running" | "incomplete";
  readonly summary: Omit<Tally, "interval"> & { readonly pending: number };
}

/** Every run with its counts, newest first. */
export async function runHistory(database: Database): Promise<RunEntry[]> {
  const entries: RunEntry[] = [];
  for (const { run, running } of await listRuns(database)) entries.push(await runEntry(database, run, running));
  return entries;
}

export async function runEntry(database: Database, run: Run, running: boolean): Promise<RunEntry> {
  const { total, passed, failed, errors, pending, updatedAt } = await countRows(database, run);
  const graded = passed + failed;
  // A killed process cannot say that it has gone, but a live one stores a row before its request times out.
  const alive = running && Date.now() - updatedAt < 1000 * run.spec.pace.timeoutSeconds;
  return {
    ...run,
    state: graded === total ? "complete" : alive ? "running" : "incomplete",
    summary: { total, passed, failed, errors: errors + pending, pending, passRate: graded ? passed / graded : null },
  };
}
