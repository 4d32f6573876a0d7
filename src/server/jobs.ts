import type { Project } from "../app/project.ts";
import type { Job } from "../app/runs/job.ts";
import { messageOf } from "../core/errors.ts";

/** The runs that this server carries out itself. */
export interface Jobs {
  start(job: Job): void;
  /** Why a run ended early, if it did. */
  faultOf(runId: string): string | undefined;
  settled(): Promise<unknown>;
}

export function createJobs({ notify, signal }: Project): Jobs {
  const executions: Promise<void>[] = [];
  const faults = new Map<string, string>();
  return {
    start({ run, execute }) {
      const execution = execute().catch((error: unknown) => {
        faults.set(run.id, messageOf(error));
        const ending = signal.aborted ? "was interrupted." : `stopped: ${messageOf(error)}`;
        notify(`Run ${run.id} ${ending}\nTo finish it: answerkey resume ${run.id}`);
      });
      executions.push(execution);
    },
    faultOf: (runId) => faults.get(runId),
    settled: () => Promise.all(executions),
  };
}
