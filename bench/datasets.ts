// Reading each format, by `answerkey dataset show`. Usage: npx jiti bench/datasets.ts [CASES]
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { megabytes } from "../src/datasets/limits.ts";
import { WRITERS } from "./support/formats.ts";
import { ANSWERKEY, measure, row, scratch, shown } from "./support/measure.ts";
import { tickets } from "./support/tickets.ts";

const folder = scratch();
const cases = tickets(Number(process.argv[2] ?? 100_000)).map((item) => ({
  ...item,
  question: item.question.slice(0, 100),
  reference: item.reference.slice(0, 200),
  answer: item.answer.slice(0, 200),
}));
for (const [extension, write] of Object.entries(WRITERS)) {
  const path = join(folder, `cases.${extension}`);
  writeFileSync(path, await write(cases));
  row(extension, megabytes(statSync(path).size), shown(await measure([...ANSWERKEY, "dataset", "show", path], folder)));
}
