import { pushRun } from "../../app/langfuse.ts";
import { withStore } from "../../app/project.ts";
import { FatalError, InputError, messageOf } from "../../core/errors.ts";
import type { Run } from "../../core/run.ts";
import type { Publication } from "../../langfuse/publish.ts";
import type { Database } from "../../store/database.ts";
import { findRun } from "../../store/runs.ts";
import { counted } from "../../text/figures.ts";
import type { Call } from "../call.ts";
import { print, printJson } from "../output.ts";
import { STATUS, type Status } from "../status.ts";
import { printable } from "../text.ts";

export function main({ project, args, flags }: Call): Promise<Status> {
  return withStore(project, async (database) => {
    const run = await findRun(database, args[0] ?? "");
    const publication = await pushRun(project, database, run, project.explicit.dataset).catch((error: unknown) => {
      throw error instanceof InputError ? error : new FatalError(stopped(run, error));
    });
    if (flags.json) printJson({ run: { id: run.id, name: run.name }, ...publication });
    else print(printable(describe(run, publication)));
    return statusOf(publication);
  });
}

/** Publishes a run that has just been shown. No failure here takes anything from it. */
export async function pushAfterRun({ project, flags }: Call, database: Database, run: Run): Promise<Status> {
  try {
    const publication = await pushRun(project, database, run);
    if (flags.json) project.notify(describe(run, publication));
    else print(`\n${printable(describe(run, publication))}`);
    return statusOf(publication);
  } catch (error) {
    project.notify(stopped(run, error));
    return project.signal.aborted ? STATUS.interrupted : STATUS.incomplete;
  }
}

function stopped({ id }: Run, error: unknown): string {
  return `Publishing stopped: ${messageOf(error)}\nThe run is stored. To send the rest: answerkey push ${id}`;
}

function describe({ id }: Run, { url, traces, scores, unanswered, rejected }: Publication): string {
  return [
    `Langfuse has ${counted(traces, "trace")} and ${counted(scores, "score")} of run ${id}.`,
    rejected.length > 0 && `It rejected ${rejected.length}, as listed above.`,
    unanswered > 0 &&
      `Left out until there is an answer: ${counted(unanswered, "row")}. Resume the run and push again.`,
    url,
  ]
    .filter(Boolean)
    .join("\n");
}

function statusOf({ unanswered, rejected }: Publication): Status {
  return unanswered + rejected.length > 0 ? STATUS.incomplete : STATUS.ok;
}
