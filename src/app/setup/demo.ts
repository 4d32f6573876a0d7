import { InputError } from "../../core/errors.ts";
import { packagePath } from "../../core/package.ts";
import type { Run } from "../../core/run.ts";
import { readDataset } from "../../datasets/read.ts";
import type { Database } from "../../store/database.ts";
import type { Project } from "../project.ts";
import type { Job } from "../runs/job.ts";
import { prepareRun } from "../runs/new-run.ts";

/** Grades the recorded answers of the two example assistants, the weaker first. */
export async function runDemo(project: Project, database: Database): Promise<Run[]> {
  // Only flags count: a team's own settings must not send the demo to its assistant or its judge.
  let settings = project.explicit;
  const runs: Run[] = [];
  for (const [name, answerColumn] of [
    ["demo-before", "assistant_b"],
    ["demo-after", "assistant_a"],
  ]) {
    const { dataset } = await readDataset(packagePath("examples/demo/tickets.yaml"), { answerColumn });
    const prepare = (): Promise<Job> => prepareRun({ ...project, settings: { ...settings, name } }, database, dataset);
    const job = await prepare().catch((error: unknown) => {
      if (!(error instanceof InputError) || settings.judge !== undefined) throw error;
      project.notify(`${error.message}\nThe demo carries on with --judge rules, which needs no model.`);
      settings = { ...settings, judge: "rules" };
      return prepare();
    });
    await job.execute();
    runs.push(job.run);
  }
  return runs;
}
