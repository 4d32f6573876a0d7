// Reading each format, by `answerkey dataset show`. Usage: npx jiti bench/datasets.ts [CASES]
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import writeWorkbook from "write-excel-file/node";
import { stringify } from "yaml";
import { megabytes } from "../src/datasets/limits.ts";
import { ANSWERKEY, measure, row, scratch, shown } from "./support/measure.ts";
import { type Ticket, tickets } from "./support/tickets.ts";

const WRITERS: Readonly<Record<string, (cases: Ticket[]) => string | Promise<Buffer>>> = {
  csv: (cases) => Papa.unparse(cases),
  xlsx: (cases) => writeWorkbook([Object.keys(cases[0] ?? {}), ...cases.map((item) => Object.values(item))]).toBuffer(),
  json: (cases) => JSON.stringify(cases),
  jsonl: (cases) => cases.map((item) => JSON.stringify(item)).join("\n"),
  yaml: (cases) => cases.map((item) => stringify([item], { lineWidth: 0 })).join(""),
  md: (cases) =>
    cases
      .map(
        (item) => `**Question:** ${item.question}\n**Ground Truth:** ${item.reference}\n**Answer:** ${item.answer}\n`,
      )
      .join("\n"),
};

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
