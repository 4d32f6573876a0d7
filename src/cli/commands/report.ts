import { withStore } from "../../app/project.ts";
import { findRun } from "../../store/runs.ts";
import type { Call } from "../call.ts";
import { checkOutputs, conclude } from "../conclude.ts";
import type { Status } from "../status.ts";

export async function main(call: Call): Promise<Status> {
  const { project, args } = call;
  await checkOutputs(project);
  return withStore(project, async (database) => conclude(call, database, await findRun(database, args[0] ?? "")));
}
