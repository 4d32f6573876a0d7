import { appendFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { openDataset } from "../../src/datasets/read.ts";
import { readText } from "../../src/datasets/text-file.ts";
import { answerkey } from "../support/cli.ts";
import { tempFolder } from "../support/folder.ts";
import { read, refusal } from "./reading.ts";

// Over 4 MB, with quotes, line breaks and characters of several bytes wherever a block may end.
const records = Array.from({ length: 1500 }, (_, index) => ({
  id: `t${index}`,
  question: `Why "€${index}"?`,
  reference: `1. Say "é",\n2. ${"€ and\n".repeat(400 + (index % 7))}stop`,
}));
const csv = Papa.unparse(records);
const jsonl = records.map((record) => JSON.stringify(record)).join("\r\n");

test.each([
  ["cases.csv", csv],
  ["cases.csv", csv.replace(/\r?\n/g, "\r")],
  ["cases.csv", Buffer.from(`\ufeff${csv}`, "utf16le")],
  ["cases.jsonl", jsonl],
])("a large %s stays on disk, and gives the same cases on each pass (%#)", async (name, content) => {
  const { cases } = (await openDataset(join(tempFolder({ [name]: content }), name))).dataset;
  const pass = () =>
    Array.from(cases, ({ id, question, references }) => ({ id, question, reference: references[0]?.text }));
  expect(Array.isArray(cases)).toBe(false);
  expect([pass(), pass()]).toEqual([records, records]);
});

test("a line's end split between two blocks is one line's end", async () => {
  const start = "x".repeat(64 * 1024 - 1);
  expect(await readText(join(tempFolder({ "a.txt": `${start}\r\nend` }), "a.txt"))).toBe(`${start}\nend`);
});

test("a fault in the last row of a large file is found at once, with its place", async () => {
  expect(await refusal(read("a.csv", `${csv}\r\nx,"open,y`))).toMatch(/row 1502: a quotation mark/);
  expect(await refusal(read("a.csv", `${csv}\r\nx,${"y".repeat(8_000_000)}`))).toMatch(/row 1502: it has over 8000000/);
  expect(await refusal(read("a.jsonl", `${jsonl}\n\n{"id":`))).toMatch(/line 1502: this is not valid JSON/);
  const folder = tempFolder({ "a.jsonl": `${jsonl}\n${JSON.stringify(records[0])}` });
  const { status, stderr } = await answerkey(["run", "a.jsonl", "--judge", "rules", "--limit", "1"], folder);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/line 1501: duplicate id "t0", also at line 1\./)]);
});

test("a large file that changes after it was checked is refused", async () => {
  const path = join(tempFolder({ "a.jsonl": jsonl }), "a.jsonl");
  utimesSync(path, 0, 0);
  const { cases } = (await openDataset(path)).dataset;
  appendFileSync(path, "\n");
  expect(() => [...cases]).toThrow(/changed while it was being read/);
});
