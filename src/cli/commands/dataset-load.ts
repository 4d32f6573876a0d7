import { type LoadOptions, loadNamed } from "../../app/named-datasets.ts";
import { InputError } from "../../core/errors.ts";
import { counted } from "../../text/figures.ts";
import type { Call } from "../call.ts";
import { print, printJson } from "../output.ts";
import { STATUS, type Status } from "../status.ts";
import { excerpt } from "../text.ts";

export async function main({ project, args, flags }: Call<LoadOptions & { fromMarkdown?: string }>): Promise<Status> {
  const [path, extra] = [args[0], flags.fromMarkdown].filter((given) => given !== undefined);
  if (path === undefined || extra !== undefined) {
    throw new InputError("Name one file: answerkey dataset load FILE, or answerkey dataset load --from-markdown FILE.");
  }
  const loaded = await loadNamed(project, path, flags);
  const { name, cases, place, written, archived, rejected } = loaded;
  if (flags.json) printJson(loaded);
  else {
    const changes = rejected ? ` (${written} written, ${archived} archived, ${rejected.length} rejected)` : "";
    print(`Loaded ${counted(cases, "case")} as "${excerpt(name, 200)}" into ${place}${changes}.`);
  }
  return rejected?.length ? STATUS.incomplete : STATUS.ok;
}
