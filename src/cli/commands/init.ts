import { initProject } from "../../app/setup/init.ts";
import type { Call } from "../call.ts";
import { print, printJson } from "../output.ts";
import { STATUS, type Status } from "../status.ts";
import { excerpt, table } from "../text.ts";

const NEXT = [
  ["Next", ""],
  ["answerkey run", "grade the three answers recorded in questions.csv"],
  ["answerkey doctor", "after you name your assistant in answerkey.yaml, try it with one question"],
];

export async function main({ args: [folder = "."], flags }: Call): Promise<Status> {
  const { written, kept } = await initProject(folder);
  if (flags.json) printJson({ written, kept });
  else {
    for (const path of written) print(`Wrote ${excerpt(path)}`);
    for (const path of kept) print(`Kept your ${excerpt(path)}`);
    print(`\n${table(NEXT)}`);
  }
  return STATUS.ok;
}
