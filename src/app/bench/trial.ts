import PQueue from "p-queue";
import type { Observation, Trial } from "../../analysis/benchmark.ts";
import { FatalError, StoreError } from "../../core/errors.ts";
import type { Assessment, Row } from "../../core/result.ts";
import { needOf } from "../../core/row.ts";
import type { Run, RunSpec } from "../../core/run.ts";
import { fingerprint, type Signature } from "../../core/signature.ts";
import { addUsage } from "../../core/usage.ts";
import type { Database } from "../../store/database.ts";
import { readRows } from "../../store/rows.ts";
import { listRuns } from "../../store/runs.ts";
import { counted } from "../../text/figures.ts";
import { createJob, jobFor } from "../job.ts";
import { usesServer } from "../judge.ts";
import { rowsOf } from "../new-run.ts";
import { planPace } from "../pace.ts";
import { openParts, type Parts } from "../parts.ts";
import type { Project } from "../project.ts";
import { type LabelledSet, subjectOf } from "./labelled.ts";
import type { Method } from "./methods.ts";

const RETRIES = 3;

export interface Trials {
  readonly trials: readonly Trial[];
  /** False while some answer lacks a grade that another try could give it. */
  readonly complete: boolean;
}

interface Bench {
  readonly project: Project;
  readonly database: Database;
}

/**
 * Each method on each dataset is an ordinary run of recorded answers. A run with the same answers and signatures is
 * carried on rather than done again.
 */
export async function runMethods(
  bench: Bench,
  methods: readonly Method[],
  sets: readonly LabelledSet[],
): Promise<Trials & { readonly graders: readonly Signature[] }> {
  const opened: { method: Method; parts: Parts }[] = [];
  const cases = sets.flatMap((set) => set.cases);
  try {
    // All of them first, so that a misspelt name or a missing key shows before any grading.
    for (const method of methods) {
      opened.push({ method, parts: await openParts(bench.project, bench.database, specOf(bench, method), { cases }) });
    }
    const outcomes: Trials[] = [];
    for (const { method, parts } of opened) {
      outcomes.push(await observe(bench, method, sets, (set) => finishRun(bench, method, set, lent(method, parts))));
    }
    return { ...joined(outcomes), graders: opened.map(({ parts }) => parts.assessor.signatures.grader) };
  } finally {
    await Promise.all(opened.map(({ parts }) => parts.close()));
  }
}

/** From the newest stored runs alone: no model is loaded and nothing is asked. */
export async function readMethods(
  bench: Bench,
  methods: readonly Method[],
  sets: readonly LabelledSet[],
): Promise<Trials> {
  const newest = async (method: Method, set: LabelledSet): Promise<Run | undefined> =>
    (await runsOf(bench, method, set))[0];
  return joined(await Promise.all(methods.map((method) => observe(bench, method, sets, (set) => newest(method, set)))));
}

function joined(outcomes: readonly Trials[]): Trials {
  return { trials: outcomes.flatMap(({ trials }) => trials), complete: outcomes.every(({ complete }) => complete) };
}

function specOf({ project }: Bench, { grading }: Method, dataset: RunSpec["dataset"] = { name: "" }): RunSpec {
  return { dataset, grading, repeat: 1, retry: false, pace: planPace(project.settings) };
}

/** Labels are left out, so that correcting one costs no grading. So is the judge's address, which may move. */
function keyOf({ grading }: Method, { cases }: LabelledSet): string {
  const answers = cases.map((item) => fingerprint({ ...item, label: undefined }));
  return fingerprint([{ ...grading, judgeBase: undefined }, answers]);
}

async function runsOf({ database }: Bench, method: Method, set: LabelledSet): Promise<Run[]> {
  const key = keyOf(method, set);
  return (await listRuns(database)).map(({ run }) => run).filter((run) => run.spec.dataset.metadata?.bench === key);
}

/** Parts that outlive one job. In this process answers take turns, or each one's time would include the others'. */
function lent(method: Method, { assessor, spec }: Parts): Parts {
  const turns = new PQueue(usesServer(method.grading) ? {} : { concurrency: 1 });
  const assess: typeof assessor.assess = (...given) => turns.add(() => assessor.assess(...given));
  return { spec, assessor: { ...assessor, assess }, close: async () => undefined };
}

async function finishRun(bench: Bench, method: Method, set: LabelledSet, parts: Parts): Promise<Run> {
  const { database } = bench;
  const [scorer] = parts.assessor.signatures.scorers;
  const name = `bench: ${method.title ?? scorer?.name ?? method.name} on ${set.name}`;
  const project: Project = { ...bench.project, progress: (state) => bench.project.progress({ ...state, label: name }) };
  const spec = specOf(bench, method, { name: set.name, metadata: { bench: keyOf(method, set) } });
  const signed = fingerprint(parts.assessor.signatures);
  const stored = (await runsOf(bench, method, set)).find(({ signatures }) => fingerprint(signatures) === signed);
  const run = stored ?? (await createJob(project, database, parts, { name, spec }, rowsOf(set.cases, spec))).run;
  try {
    for (let round = 0; round <= RETRIES; round++) {
      if ((await readRows(database, run, { needs: "grade" }).next()).done) break;
      await jobFor(project, database, parts, { ...run, spec }).execute();
    }
  } catch (error) {
    // One judge being down is no reason to stop the others.
    if (!(error instanceof FatalError) || error instanceof StoreError) throw error;
    project.notify(`${name} stopped: ${error.message}`);
  }
  return run;
}

type Reading = Pick<Observation, "score" | "passed" | "seconds" | "usd">;

async function observe(
  { project, database }: Bench,
  method: Method,
  sets: readonly LabelledSet[],
  runOf: (set: LabelledSet) => Promise<Run | undefined>,
): Promise<Trials> {
  const answers: { subject: ReturnType<typeof subjectOf>; readings?: ReadonlyMap<string, Reading> }[] = [];
  let complete = true;
  for (const set of sets) {
    const run = await runOf(set);
    const rows: Row[] = [];
    if (run) for await (const row of readRows(database, run)) rows.push(row);
    const lacking = rows.filter((row) => needOf(row) !== "nothing");
    if (!run)
      project.notify(`${method.name} has no stored results on ${set.name}. Leave out --metric-only to make them.`);
    if (lacking.length > 0)
      project.notify(
        `${method.name} failed on ${counted(lacking.length, "answer")} of ${set.name}: ${causeOf(lacking)}`,
      );
    complete &&= run !== undefined && lacking.length === 0;
    for (const [position, item] of set.cases.entries()) {
      const assessment = rows[position]?.assessment;
      answers.push({ subject: subjectOf(set, item), readings: assessment && readingsOf(method, assessment) });
    }
  }
  const names = new Set(answers.flatMap(({ readings }) => [...(readings?.keys() ?? [])]));
  const trials = (names.size > 0 ? [...names] : [method.name]).map((name) => ({
    method: name,
    observations: answers.map(({ subject, readings }) => ({ ...subject, score: null, ...readings?.get(name) })),
  }));
  return { trials, complete };
}

function causeOf(rows: readonly Row[]): string {
  const outcomes = rows.flatMap(({ assessment }) =>
    assessment ? [assessment.grade, ...Object.values(assessment.measurements)] : [],
  );
  return outcomes.find((outcome) => outcome.status === "failed")?.error ?? "they are not graded yet.";
}

/** By the name that the results show: a judge gives one reading, and a scorer one for each of its numbers. */
function readingsOf(method: Method, { grade, measurements, seconds }: Assessment): Map<string, Reading> {
  if (grade.status !== "scored") return new Map();
  if (!method.grading.scorers?.length) {
    const { score, verdict, replies = [] } = grade.value;
    const usd = usesServer(method.grading) ? replies.map(({ usage }) => usage).reduce(addUsage, undefined)?.usd : 0;
    const fresh = replies.every(({ cached }) => !cached);
    return new Map([
      [method.name, { score, passed: verdict === "pass", usd, seconds: fresh ? seconds?.verdict : undefined }],
    ]);
  }
  const readings = new Map<string, Reading>();
  for (const [scorer, outcome] of Object.entries(measurements)) {
    if (outcome.status !== "scored") continue;
    for (const [name, value] of Object.entries(outcome.value.values)) {
      if (typeof value === "string") continue;
      const reading = { score: Number(value), seconds: seconds?.[scorer], usd: outcome.value.usage?.usd };
      readings.set(name === scorer ? (method.title ?? name) : name, reading);
    }
  }
  return readings;
}
