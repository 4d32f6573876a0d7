import Papa from "papaparse";
import writeWorkbook from "write-excel-file/node";
import { stringify } from "yaml";
import type { Ticket } from "./tickets.ts";

/** A dataset file's content, by extension. */
export const WRITERS: Readonly<Record<string, (cases: Ticket[]) => string | Promise<Buffer>>> = {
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
