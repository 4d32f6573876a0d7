import { queueAddress, withStore } from "../../app/project.ts";
import { work } from "../../app/runs/worker.ts";
import type { Call } from "../call.ts";
import { allowWindUp } from "../interruption.ts";
import { STATUS, type Status } from "../status.ts";

export async function main({ project }: Call): Promise<Status> {
  allowWindUp();
  queueAddress(project);
  await withStore(project, (database) => {
    project.notify(`Waiting for runs at ${database.location}. Ctrl-C finishes the units under way, then stops.`);
    return work(project, database);
  });
  return STATUS.interrupted;
}
