import { collect } from "../../core/collect.ts";
import { InputError, messageOf } from "../../core/errors.ts";
import type { Run } from "../../core/run.ts";
import type { RunScore } from "../../core/summary.ts";
import { UserFunction } from "../../scorers/user-function.ts";
import type { Database } from "../../store/database.ts";
import { saveEvaluated } from "../../store/run-scores.ts";
import { readResults } from "../results/report.ts";

const BUILT_IN = ["pass_rate", "errors", "total_score", "average_score", "answer_rate", "category_breakdown"];

/** Loads users' run-level evaluators, so that a fault in one shows before anything is asked. */
export async function checkRunScorers(paths: readonly string[]): Promise<void> {
  const taken = new Set(BUILT_IN);
  for (const path of paths) {
    const user = await UserFunction.open(path);
    await user.close();
    if (taken.has(user.name)) {
      throw new InputError(
        `${path}: the name "${user.name}" is taken. Rename the file, or export another as \`name\`.`,
      );
    }
    taken.add(user.name);
  }
}

/** Gives each evaluator the run's results and stores what it says. One that fails costs only its own value. */
export async function applyRunScorers(
  database: Database,
  run: Run,
  paths: readonly string[],
  signal: AbortSignal,
): Promise<void> {
  const results = await collect(readResults(database, run));
  const [scores, failures] = [[] as RunScore[], [] as string[]];
  for (const path of paths) {
    try {
      const user = await UserFunction.open(path);
      const outcome = await user.call({ results }, signal).finally(() => user.close());
      if (outcome.status === "scored") scores.push({ name: user.name, ...outcome.value });
    } catch (error) {
      signal.throwIfAborted();
      failures.push(`The run scorer ${path} failed: ${messageOf(error)}`);
    }
  }
  await saveEvaluated(database, run.id, { scores, failures });
}
