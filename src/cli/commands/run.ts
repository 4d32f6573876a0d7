import { loadDataset } from "../../app/dataset.ts";
import { prepareRun } from "../../app/new-run.ts";
import { withStore } from "../../app/project.ts";
import type { Call } from "../call.ts";
import { carryOut, checkOutputs } from "../conclude.ts";
import type { Status } from "../status.ts";

export async function main(call: Call): Promise<Status> {
  const { project, args } = call;
  await checkOutputs(project);
  return withStore(project, async (database) => {
    const job = await prepareRun(project, database, await loadDataset(project, args[0]));
    return carryOut(call, database, job);
  });
}
