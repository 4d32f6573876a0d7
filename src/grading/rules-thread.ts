import type { GradeInput, Grader } from "../core/grade.ts";
import { startThread } from "../core/thread.ts";
import { openGrader } from "./grader.ts";

/** The rules on a core of their own. They are half of a run's work, and asking, scoring and storing are the rest. */
export async function openRulesThread(threshold?: number): Promise<Grader> {
  const thread = startThread<GradeInput, string>("dist/grading/rules-worker.js", threshold);
  const { signature } = await openGrader({ reader: "rules", threshold });
  return { signature, grade: async (input) => JSON.parse(await thread.send(input)), close: thread.close };
}
