import { setTimeout as sleep } from "node:timers/promises";
import { FatalError } from "../core/errors.ts";
import { VERSION } from "../core/package.ts";
import type { Row } from "../core/result.ts";
import { needOf } from "../core/row.ts";
import type { Run, RunSpec } from "../core/run.ts";
import type { Database } from "../store/database.ts";
import { throughOutage } from "../store/postgres.ts";
import { readRows } from "../store/rows.ts";
import { type Counts, countRows } from "../store/runs.ts";
import { clearObjections, listObjections, offer, withdraw } from "../store/submissions.ts";
import { RunQueues, type UnitQueue } from "./queues.ts";

const BATCH = 500;
const NO_LIMIT = 1_000_000;
const POLL_MS = 500;
/** Looking takes longer as a run grows, so each pause is at least this many times as long as the last look. */
const REST = 10;
const LONELY_MS = 10_000;

export interface Submitter {
  readonly address: string;
  readonly database: Database;
  readonly run: Run;
  /** What workers are to go by; see `Submission`. */
  readonly spec: RunSpec;
  /** Whether grading calls a server, so that the run's pace applies to it too. */
  readonly judgeIsRemote: boolean;
  readonly signal: AbortSignal;
  notify(message: string): void;
  onCounts(counts: Counts): void;
}

/** Queues a run's missing units and waits until workers have done them. They carry on if this process leaves. */
export async function submit(submitter: Submitter): Promise<void> {
  const { address, database, run, spec } = submitter;
  const queues = new RunQueues(address, run.id);
  try {
    await clearObjections(database, run.id);
    await throughOutage(() => limit(queues.of.answer, spec.pace.concurrency, spec.pace.waitSeconds));
    // A grading unit makes several requests. They can be spaced only if one unit runs at a time: see `RunServer`.
    const grading = spec.pace.waitSeconds > 0 ? 1 : spec.pace.concurrency;
    if (submitter.judgeIsRemote) await throughOutage(() => limit(queues.of.grade, grading, 0));
    await enqueue(submitter, queues);
    await follow(submitter, queues);
  } finally {
    await queues.close();
  }
}

/** Takes a run off the queue, so that this process can finish it alone. */
export async function recall(address: string, database: Database, run: Run): Promise<void> {
  const queues = new RunQueues(address, run.id);
  try {
    await withdraw(database, run.id);
    await queues.drain();
  } finally {
    await queues.close();
  }
}

async function limit(queue: UnitQueue, concurrency: number, waitSeconds: number): Promise<void> {
  await queue.setGlobalConcurrency(concurrency);
  // BullMQ holds a queue back for a server's Retry-After only if it has a rate limit, so it always gets one.
  await queue.setGlobalRateLimit(waitSeconds > 0 ? 1 : NO_LIMIT, Math.ceil(1000 * waitSeconds) || 1);
}

async function enqueue({ database, run, spec, signal }: Submitter, queues: RunQueues): Promise<void> {
  const batch: Row[] = [];
  const flush = async (): Promise<void> => {
    await throughOutage(() => queues.add(batch));
    await offer(database, { runId: run.id, version: VERSION, spec });
    batch.length = 0;
  };
  for await (const row of readRows(database, run)) {
    signal.throwIfAborted();
    if (needOf(row) === "grade" || (needOf(row) === "answer" && spec.target)) batch.push(row);
    if (batch.length === BATCH) await flush();
  }
  await flush();
}

async function follow(submitter: Submitter, queues: RunQueues): Promise<void> {
  const { database, run, spec, signal, notify, onCounts } = submitter;
  const said = new Set<string>();
  const say = (message: string): void => {
    if (!said.has(message)) notify(message);
    said.add(message);
  };
  const started = Date.now();
  for (;;) {
    const asked = Date.now();
    const done = await throughOutage(() => queues.isEmpty());
    const counts = await countRows(database, run);
    const objections = await listObjections(database, run.id);
    const fatal = objections.find((objection) => objection.fatal);
    onCounts(counts);
    if (fatal) throw new FatalError(fatal.message);
    if (done) return withdraw(database, run.id);
    // A worker that found the queues empty between two batches has withdrawn the run.
    await offer(database, { runId: run.id, version: VERSION, spec });
    for (const { message } of objections) say(message);
    if (Date.now() - Math.max(started, counts.updatedAt) > LONELY_MS) {
      say("Waiting for workers. Start them with `answerkey worker` and the same --store.");
    }
    await sleep(Math.min(Math.max(POLL_MS, REST * (Date.now() - asked)), LONELY_MS), undefined, { signal });
  }
}
