import { truncate, writeFile } from "node:fs/promises";
import { strToU8, unzipSync, zipSync } from "fflate";
import { LIMITS } from "../../src/datasets/limits.ts";
import { WRITERS } from "./formats.ts";
import { tickets } from "./tickets.ts";

type Write = (path: string) => Promise<void>;

const HEADER = "question,reference,answer\n";
const HUGE = 100_000_000;

const text =
  (content: () => string): Write =>
  (path) =>
    writeFile(path, content());

/** A small workbook whose sheet is changed by `edit`. */
const workbook =
  (edit: (sheet: string) => string): Write =>
  async (path) => {
    const parts = unzipSync((await WRITERS.xlsx?.(tickets(1))) as Buffer);
    const name = "xl/worksheets/sheet1.xml";
    await writeFile(
      path,
      zipSync({ ...parts, [name]: strToU8(edit(`${Buffer.from(parts[name] ?? [])}`)) }, { level: 1 }),
    );
  };

const longAnswer =
  (extension: string): Write =>
  async (path) =>
    writeFile(
      path,
      (await WRITERS[extension]?.(tickets(2).map((item) => ({ ...item, answer: "so on ".repeat(2_000_000) })))) ?? "",
    );

/** Files past each limit in docs/datasets.md: what is wrong, the file's name, and how to write it. */
export const oversized: readonly (readonly [string, string, Write])[] = [
  ["a file too large", "size.csv", (path) => writeFile(path, HEADER).then(() => truncate(path, LIMITS.fileBytes + 1))],
  ["too many rows", "rows.csv", text(() => HEADER + "q,r,a\n".repeat(10 * LIMITS.rows))],
  ["100 MB of commas", "columns.csv", text(() => HEADER + ",".repeat(HUGE))],
  ["a quote left open for 100 MB", "quote.csv", text(() => `${HEADER}"${"so on\n".repeat(HUGE / 6)}`)],
  ["JSON nested for 100 MB", "deep.json", text(() => "[".repeat(HUGE))],
  ["YAML nested for 100 MB", "deep.yaml", text(() => "[".repeat(HUGE))],
  ["YAML lists nested for 10 MB", "lists.yaml", text(() => `${"- ".repeat(HUGE / 20)}x`)],
  ...["jsonl", "yaml", "md"].map((kind) => [`12 MB answers, .${kind}`, `long.${kind}`, longAnswer(kind)] as const),
  ["a workbook too large unpacked", "packed.xlsx", workbook((sheet) => sheet + " ".repeat(LIMITS.unpackedBytes))],
  [
    "a workbook's last cell filled",
    "cells.xlsx",
    workbook((sheet) => sheet.replace("</sheetData>", '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>$&')),
  ],
];
