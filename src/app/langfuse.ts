import { collect } from "../core/collect.ts";
import { FatalError } from "../core/errors.ts";
import type { Run } from "../core/run.ts";
import { createHttpClient } from "../http/client.ts";
import { HttpError } from "../http/failure.ts";
import { connect, type Langfuse, readAccount } from "../langfuse/client.ts";
import type { Rejection } from "../langfuse/datasets.ts";
import { type Publication, publishRun } from "../langfuse/publish.ts";
import type { Database } from "../store/database.ts";
import { readCases } from "../store/rows.ts";
import type { Project } from "./project.ts";
import { openReport } from "./results/report.ts";
import { planPace } from "./settings/pace.ts";

/** How long a request whose reply was lost gets to show up in Langfuse before it is sent again. */
const SETTLE_MS = 20_000;

export async function withLangfuse<T>(project: Project, work: (langfuse: Langfuse) => Promise<T>): Promise<T> {
  const account = readAccount(project.env);
  // --wait-time is for the assistant's sake. Langfuse says itself when to wait.
  const http = createHttpClient({ ...planPace(project.settings), waitSeconds: 0 });
  try {
    return await work(connect(account, http, project.signal));
  } catch (error) {
    if (!(error instanceof HttpError)) throw error;
    throw new FatalError(`${error.message}. Check Langfuse's address, and that it is up.`, { cause: error });
  } finally {
    await http.close();
  }
}

export function reportRejection({ notify }: Project, { what, reason }: Rejection): void {
  notify(`${what} was rejected: ${reason}`);
}

/** Publishes a stored run under `dataset`, telling of each rejection as it happens. */
export function pushRun(
  project: Project,
  database: Database,
  run: Run,
  dataset = run.spec.dataset.name,
): Promise<Publication> {
  return withLangfuse(project, async (langfuse) => {
    const cases = await collect(readCases(database, run));
    return publishRun(langfuse, database, await openReport(database, run), cases, {
      dataset,
      maxRetries: planPace(project.settings).maxRetries,
      settleMs: SETTLE_MS,
      onProgress: project.progress,
      onRejection: (rejection) => reportRejection(project, rejection),
    });
  });
}
