import { pullNamed, pullNeeded } from "../../app/setup/pull-models.ts";
import { cacheFolder } from "../../models/access.ts";
import type { Call } from "../call.ts";
import { print, printJson } from "../output.ts";
import { STATUS, type Status } from "../status.ts";
import { excerpt } from "../text.ts";

export async function main({ args, flags, project }: Call<{ all?: boolean }>): Promise<Status> {
  const needed = args.length === 0 || flags.all ? await pullNeeded(project, flags.all ?? false) : [];
  const models = [...needed, ...(await pullNamed(project, args))];
  const cache = cacheFolder(project);
  if (flags.json) printJson({ cache, models });
  else if (models.length === 0) print("These settings need no local model. Add --all to fetch every one.");
  else {
    for (const { model, usedBy } of models) print(`Ready: ${excerpt(model, 200)}${usedBy ? `, for ${usedBy}` : ""}`);
    print(`Models are kept in ${cache}`);
  }
  return STATUS.ok;
}
