import { setTimeout as sleep } from "node:timers/promises";
import { createPostgresBackend, type Job, Worker } from "bullmq";
import type { Target } from "../core/answer.ts";
import { FatalError, StoreError } from "../core/errors.ts";
import type { Row, Slot } from "../core/result.ts";
import { needOf } from "../core/row.ts";
import type { Assessor } from "../engine/assess.ts";
import { answerUnit, gradeUnit, retryOf, type UnitContext } from "../engine/units.ts";
import { throughOutage } from "../store/postgres.ts";
import { readRow } from "../store/rows.ts";
import { saveObjection, withdraw } from "../store/submissions.ts";
import { connectionTo, RunQueues, type Unit } from "./queues.ts";

/** A killed worker's jobs go back on the queue once their locks lapse. */
const RECOVERY = {
  lockDuration: 12_000,
  stalledInterval: 2000,
  maxStalledCount: 20,
  runRetryDelay: 1000,
  drainDelay: 1,
};
/** Taking and finishing a job need not wait for the disk: if a crash forgets either, the job only comes again. */
const UNFLUSHED = "-c synchronous_commit=off";
/** Enough for one unit to compute while others wait on the database, and few enough to share work evenly. */
const IN_PROCESS_GRADING = 4;

export interface Service extends Omit<UnitContext, "signal"> {
  readonly address: string;
  readonly target?: Target;
  readonly assessor: Assessor;
  readonly judgeIsRemote: boolean;
  notify(message: string): void;
}

/** Does a run's queued units. A job may come twice, so each does only what its row still lacks. */
export class RunServer {
  readonly #service: Service & UnitContext;
  readonly #queues: RunQueues;
  readonly #workers: Pick<Worker, "pause" | "close">[] = [];
  #stopped = false;

  constructor(service: Service) {
    const { address, run, target, assessor, judgeIsRemote } = service;
    const { concurrency, waitSeconds } = run.spec.pace;
    // Closing lets the units under way finish, so nothing cancels them.
    this.#service = { ...service, signal: new AbortController().signal };
    this.#queues = new RunQueues(address, run.id);
    this.#start("grade", judgeIsRemote ? concurrency : IN_PROCESS_GRADING, async (row) => {
      const graded = needOf(row) === "grade" ? await gradeUnit(this.#service, assessor, row) : row;
      // The HTTP client spaces this unit's requests, and this keeps the next unit's first one apart from them.
      if (judgeIsRemote && waitSeconds > 0) await sleep(1000 * waitSeconds);
      return retryOf(run, graded);
    });
    if (!target) return;
    this.#start("answer", concurrency, async (row) => {
      const answered = needOf(row) === "answer" ? await answerUnit(this.#service, target, row) : row;
      return needOf(answered) === "grade" ? answered : undefined;
    });
  }

  /** Keeps every worker from starting a request for a while. */
  async holdBack(ms: number): Promise<void> {
    const held: Unit[] = this.#service.judgeIsRemote ? ["answer", "grade"] : ["answer"];
    await Promise.allSettled(held.map((unit) => this.#queues.of[unit].rateLimit(Math.ceil(ms))));
  }

  /** Whether the run has stopped or has no work left, in which case it is withdrawn. */
  async isOver(): Promise<boolean> {
    if (this.#stopped) return true;
    const done = await throughOutage(() => this.#queues.isEmpty());
    if (done) await withdraw(this.#service.database, this.#service.run.id);
    return done;
  }

  async close(): Promise<void> {
    await Promise.all(this.#workers.map((worker) => worker.close()));
    await this.#queues.close();
  }

  /** `work` gives the row whose unit is to be queued next. */
  #start(unit: Unit, concurrency: number, work: (row: Row) => Promise<Row | undefined>): void {
    const { address, database, run } = this.#service;
    const process = async ({ data: slot }: Job<Slot>): Promise<void> => {
      try {
        const row = await readRow(database, run, slot);
        const next = row && (await work(row));
        if (next) await throughOutage(() => this.#queues.add([next]));
      } catch (error) {
        if (!(error instanceof FatalError) || error instanceof StoreError) throw error;
        await this.#stop(error);
      }
    };
    const options = { connection: connectionTo(address, UNFLUSHED), concurrency, ...RECOVERY };
    const worker = new Worker(this.#queues.of[unit].name, process, options, createPostgresBackend);
    // BullMQ reports each lost connection here, and reconnects by itself.
    this.#workers.push(worker.on("error", () => undefined));
  }

  /** A fault that every further unit would meet stops the run for all workers, as it stops a single process. */
  async #stop({ message }: FatalError): Promise<void> {
    const { database, run, notify } = this.#service;
    if (this.#stopped) return;
    this.#stopped = true;
    notify(`Run ${run.id} stopped: ${message}`);
    await Promise.all(this.#workers.map((worker) => worker.pause(true)));
    await saveObjection(database, run.id, { message, fatal: true });
    await withdraw(database, run.id);
    await this.#queues.drain();
  }
}
