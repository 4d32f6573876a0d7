import { listNamed } from "../../app/named-datasets.ts";
import type { Call } from "../call.ts";
import { print, printJson } from "../output.ts";
import { STATUS, type Status } from "../status.ts";
import { excerpt, table } from "../text.ts";

export async function main({ project, flags }: Call): Promise<Status> {
  const datasets = await listNamed(project);
  if (flags.json) printJson({ datasets });
  else if (datasets.length === 0) {
    print(
      project.settings.langfuse
        ? "No datasets in Langfuse."
        : "No datasets in the store. For Langfuse's, add --langfuse.",
    );
  } else {
    const rows = datasets.map(({ name, cases, updatedAt, description }) => [
      excerpt(name, 200),
      `${cases ?? "-"}`,
      excerpt(updatedAt?.slice(0, 10) ?? ""),
      excerpt(description ?? "", 70),
    ]);
    print(table([["Name", "Cases", "Updated", "Description"], ...rows]));
  }
  return STATUS.ok;
}
