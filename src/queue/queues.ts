import { createPostgresBackend, type PostgresConnectionOptions, type PostgresQueueBackend, Queue } from "bullmq";
import type { Row, Slot } from "../core/result.ts";
import { type Need, needOf } from "../core/row.ts";

export type Unit = Exclude<Need, "nothing">;

/** A job says only which slot to work on. Texts stay in the store, and secrets in each worker's environment. */
export type UnitQueue = Queue<Slot, void, string, Slot, void, string, PostgresQueueBackend, PostgresConnectionOptions>;

const UNITS: readonly Unit[] = ["answer", "grade"];

/** A job fails only when the store does, since a target's or judge's failure is stored as its row's result. */
const JOB_OPTIONS = { attempts: 5, backoff: 2000, removeOnComplete: true, removeOnFail: true };

export function connectionTo(address: string, options?: string): PostgresConnectionOptions {
  return { connectionString: address, options, schema: "answerkey_queue", migrate: true, max: 1, keepAlive: true };
}

/** A run's two queues, one for each kind of unit, so that the target and the judge each get their own limits. */
export class RunQueues {
  readonly of: Readonly<Record<Unit, UnitQueue>>;

  constructor(address: string, runId: string) {
    const options = { connection: connectionTo(address), streams: { events: { maxLen: 10 } } };
    const open = (unit: Unit): UnitQueue => new Queue(`${runId}-${unit}`, options, createPostgresBackend);
    this.of = { answer: open("answer"), grade: open("grade") };
    // A lost connection also fails the call that next meets it, and callers try again.
    for (const unit of UNITS) this.of[unit].on("error", () => undefined);
  }

  /** Queues the unit that each row lacks. One that is queued already is not queued twice. */
  async add(rows: readonly Row[]): Promise<void> {
    for (const unit of UNITS) {
      const jobs = rows
        .filter((row) => needOf(row) === unit)
        .map(({ position, repeat, attempt }) => ({
          name: unit,
          data: { position, repeat, attempt },
          opts: { ...JOB_OPTIONS, jobId: `${position}-${repeat}-${attempt}` },
        }));
      if (jobs.length > 0) await this.of[unit].addBulk(jobs);
    }
  }

  /** A job queues its successor before it ends, so looking in the order that work flows misses none. */
  async isEmpty(): Promise<boolean> {
    // Counting reads every job of a queue, so it waits until none is under way.
    for (const unit of UNITS) if ((await this.of[unit].getRanges(["active"], 0, 0)).length > 0) return false;
    for (const unit of [...UNITS, ...UNITS]) {
      if ((await this.of[unit].getJobCountByTypes("waiting", "active", "delayed")) > 0) return false;
    }
    return true;
  }

  /** Drops the jobs that have not started. */
  async drain(): Promise<void> {
    for (const unit of UNITS) await this.of[unit].drain(true);
  }

  async close(): Promise<void> {
    await Promise.all(UNITS.map((unit) => this.of[unit].close()));
  }
}
