import { withStore } from "../../app/project.ts";
import { prepareRegrade } from "../../app/runs/regrade.ts";
import type { Call } from "../call.ts";
import { carryOut, checkOutputs } from "../conclude.ts";
import type { Status } from "../status.ts";

export async function main(call: Call): Promise<Status> {
  const { project, args } = call;
  await checkOutputs(project);
  return withStore(project, async (database) =>
    carryOut(call, database, await prepareRegrade(project, database, args[0] ?? "")),
  );
}
