import type { RunScore } from "../core/summary.ts";
import { type Database, insertAll } from "./database.ts";

/** What users' run-level evaluators last said of a run. It is stored so that showing a run executes no code. */
export interface Evaluated {
  readonly scores: readonly RunScore[];
  readonly failures: readonly string[];
}

export async function saveEvaluated(database: Database, runId: string, evaluated: Evaluated): Promise<void> {
  await database.write(
    { sql: "DELETE FROM run_scores WHERE run_id = ?", params: [runId] },
    insertAll("run_scores", [{ run_id: runId, payload: JSON.stringify(evaluated) }]),
  );
}

export async function readEvaluated(database: Database, runId: string): Promise<Evaluated> {
  const [row] = await database.query<{ payload: string }>("SELECT payload FROM run_scores WHERE run_id = ?", [runId]);
  return row ? JSON.parse(row.payload) : { scores: [], failures: [] };
}
