// The thread in which a run's rules grade. See rules-thread.ts.
import { workerData } from "node:worker_threads";
import type { GradeInput } from "../core/grade.ts";
import { serveOrders } from "../core/thread.ts";
import { openGrader } from "./grader.ts";

const { grade } = await openGrader({ reader: "rules", threshold: workerData });
const { signal } = new AbortController();

// JSON crosses between threads faster than a structured clone does.
serveOrders(async (input: GradeInput) => JSON.stringify(await grade(input, signal)));
