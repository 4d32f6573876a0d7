import type { Run } from "../core/run.ts";
import type { Database } from "./database.ts";

const PAGE = 2000;

/** The run's questions, by position. */
export async function readQuestions(database: Database, run: Run): Promise<string[]> {
  const questions: string[] = [];
  const sql = `SELECT payload FROM cases WHERE run_id = ? AND position >= ? ORDER BY position LIMIT ${PAGE}`;
  for (;;) {
    const page = await database.query<{ payload: string }>(sql, [run.id, questions.length]);
    questions.push(...page.map(({ payload }) => JSON.parse(payload).question));
    if (page.length < PAGE) return questions;
  }
}
