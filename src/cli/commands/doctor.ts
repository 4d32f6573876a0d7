import { type Check, examine } from "../../app/setup/doctor.ts";
import type { Call } from "../call.ts";
import { print, printJson } from "../output.ts";
import { STATUS, type Status } from "../status.ts";
import { excerpt, paint, type Style } from "../text.ts";

const MARKS: Readonly<Record<Check["status"], readonly [Style, string]>> = {
  ok: ["green", "✓"],
  warning: ["yellow", "!"],
  invalid: ["red", "✗"],
  failed: ["red", "✗"],
};

export async function main({ project, flags, args }: Call): Promise<Status> {
  const checks: Check[] = [];
  for await (const check of examine(project, args[0])) {
    checks.push(check);
    if (!flags.json) print(checkView(check));
  }
  const any = (status: Check["status"]): boolean => checks.some((check) => check.status === status);
  const ok = !any("invalid") && !any("failed");
  if (flags.json) printJson({ ok, checks });
  else print(ok ? "\nReady for `answerkey run`." : "\nMend what is marked ✗, then try `answerkey doctor` again.");
  if (ok) return STATUS.ok;
  return any("invalid") ? STATUS.badInput : STATUS.incomplete;
}

function checkView({ name, status, detail, advice }: Check): string {
  const heading = `${paint(...MARKS[status])} ${paint("bold", excerpt(name).padEnd(9))} ${excerpt(detail, 1000)}`;
  return [heading, ...advice.map((each) => `${" ".repeat(12)}${excerpt(each, 1000)}`)].join("\n");
}
