import { withStore } from "../../app/project.ts";
import { prepareResume } from "../../app/runs/resume.ts";
import type { Call } from "../call.ts";
import { carryOut, checkOutputs } from "../conclude.ts";
import type { Status } from "../status.ts";

export async function main(call: Call): Promise<Status> {
  const { project, args } = call;
  await checkOutputs(project);
  return withStore(project, async (database) =>
    carryOut(call, database, await prepareResume(project, database, args[0] ?? "")),
  );
}
