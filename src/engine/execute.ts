import PQueue from "p-queue";
import type { Target } from "../core/answer.ts";
import type { Row } from "../core/result.ts";
import { needOf } from "../core/row.ts";
import { readRows } from "../store/rows.ts";
import type { Assessor } from "./assess.ts";
import { timeSlice } from "./time-slice.ts";
import { answerUnit, gradeUnit, MAX_ATTEMPTS, type UnitContext } from "./units.ts";

/** How many stored answers may wait in memory for the grader before asking pauses. */
const GRADING_BACKLOG = 100;

export interface Execution extends UnitContext {
  /** Absent when nothing is to be asked. */
  readonly target?: Target;
  readonly assessor: Assessor;
  readonly concurrency: { readonly asking: number; readonly grading: number };
  /** Called with each row once this pass has done what it can for it. */
  onRow(row: Row): void;
}

/**
 * Does a run's missing units in this process, asking and grading side by side.
 * After a fault that concerns the whole run it starts nothing that would meet the fault again,
 * lets the work under way be stored, and throws.
 */
export async function execute(execution: Execution): Promise<void> {
  // A regraded run asks no retries of its own, but holds those of the run that it came from.
  for (let attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) await executeAttempt(execution, attempt);
}

async function executeAttempt(execution: Execution, attempt: number): Promise<void> {
  const { database, run, target, assessor, concurrency, signal, onRow } = execution;
  const asking = new PQueue({ concurrency: concurrency.asking });
  const grading = new PQueue({ concurrency: concurrency.grading });
  const faults: { asking?: unknown; grading?: unknown } = {};
  const stopped = (): boolean => signal.aborted || "asking" in faults || "grading" in faults;

  const grade = (row: Row): void => {
    void grading.add(async () => {
      await timeSlice();
      if (signal.aborted || "grading" in faults) return;
      await gradeUnit(execution, assessor, row).then(onRow, (error: unknown) => {
        faults.grading ??= error;
      });
    });
  };
  const ask = (row: Row, assistant: Target): void => {
    void asking.add(async () => {
      if (stopped()) return;
      try {
        const answered = await answerUnit(execution, assistant, row);
        if (needOf(answered) === "grade") grade(answered);
        else onRow(answered);
      } catch (error) {
        faults.asking ??= error;
      }
    });
  };

  try {
    for await (const row of readRows(database, run, { attempt })) {
      if (stopped()) break;
      const need = needOf(row);
      if (need === "grade") grade(row);
      if (need === "answer" && target) ask(row, target);
      await asking.onSizeLessThan(concurrency.asking);
      await grading.onSizeLessThan(GRADING_BACKLOG);
    }
  } finally {
    await asking.onIdle();
    await grading.onIdle();
  }
  signal.throwIfAborted();
  if (stopped()) throw faults.asking ?? faults.grading;
}
