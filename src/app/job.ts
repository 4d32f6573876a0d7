import { randomBytes } from "node:crypto";
import type { Row } from "../core/result.ts";
import type { Run } from "../core/run.ts";
import { execute } from "../engine/execute.ts";
import type { Database } from "../store/database.ts";
import { countRows, createRun, markRunning } from "../store/runs.ts";
import { planGrading } from "./assessor.ts";
import { usesServer } from "./judge.ts";
import type { Parts } from "./parts.ts";
import type { Project } from "./project.ts";

/** Answers graded side by side when no server is involved: enough to share commits, few enough to stop promptly. */
const IN_PROCESS_GRADING = 32;

/** A stored run with everything open that its missing units need. */
export interface Job {
  readonly run: Run;
  /** Call it once. Throws if it is interrupted or meets a fault that stops the run; what was done stays stored. */
  execute(): Promise<void>;
}

/** Stores a new run, signed by the parts that will grade it. */
export async function createJob(
  project: Project,
  database: Database,
  parts: Parts,
  draft: Pick<Run, "name" | "spec" | "regradedFrom">,
  rows: Iterable<Row> | AsyncIterable<Row>,
): Promise<Job> {
  const id = randomBytes(5).toString("hex");
  const run = { id, ...draft, createdAt: new Date().toISOString(), signatures: parts.assessor.signatures };
  try {
    project.signal.throwIfAborted();
    const { runScorers } = planGrading({}, draft.spec.grading);
    if (runScorers) await (await import("./run-scorers.ts")).checkRunScorers(runScorers);
    await createRun(database, run, rows);
  } catch (error) {
    await parts.close();
    throw error;
  }
  return jobFor(project, database, parts, run);
}

export function jobFor(project: Project, database: Database, parts: Parts, run: Run): Job {
  const asking = run.spec.pace.concurrency;
  const concurrency = { asking, grading: usesServer(planGrading({}, run.spec.grading)) ? asking : IN_PROCESS_GRADING };
  return {
    run,
    async execute() {
      try {
        await markRunning(database, run, true);
        const onRow = await trackProgress(project, database, run);
        await execute({ ...parts, database, run, concurrency, signal: project.signal, onRow });
        const { runScorers } = planGrading({}, run.spec.grading);
        if (runScorers)
          await (await import("./run-scorers.ts")).applyRunScorers(database, run, runScorers, project.signal);
      } finally {
        // On a full disk the mark cannot be written either, and the first fault is the one to report.
        await Promise.allSettled([markRunning(database, run, false), parts.close()]);
      }
    },
  };
}

async function trackProgress(project: Project, database: Database, run: Run): Promise<(row: Row) => void> {
  const { total, passed, failed } = await countRows(database, run);
  const label = `Run ${run.id}`;
  let done = passed + failed;
  project.progress({ label, done, total });
  return (row) => {
    if (row.attempt === 1) project.progress({ label, done: Math.min(++done, total), total });
  };
}
