import { readdir, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { InputError } from "../core/errors.ts";
import { readRecords } from "../datasets/records.ts";
import { readText } from "../datasets/text-file.ts";

export interface Document {
  readonly name: string;
  readonly text: string;
  /** The one question that may draw on it. Without it, every question may. */
  readonly questionId?: string;
}

const PROSE = /\.(?:md|mdx|markdown|txt|rst|adoc)$/i;
const HIDDEN = /(?:^|[\\/])(?:\.|node_modules[\\/])/;
const TEXT_COLUMNS = ["text", "content", "contents", "document", "body"];

/** The text files under a folder, one text file, or a table with a document in each row. */
export async function readDocuments(path: string): Promise<Document[]> {
  const isFolder = (await stat(path).catch(() => undefined))?.isDirectory();
  const read = isFolder ? readFolder : PROSE.test(path) ? readProse : readTable;
  const documents = (await read(path)).filter(({ text }) => text.trim() !== "");
  if (documents.length > 0) return documents;
  throw new InputError(
    `${path} holds no documents. Give a folder of .md or .txt files, or a table with a text column.`,
  );
}

async function readFolder(folder: string): Promise<Document[]> {
  const documents: Document[] = [];
  for (const name of (await readdir(folder, { recursive: true })).sort()) {
    if (PROSE.test(name) && !HIDDEN.test(name)) documents.push({ name, text: await readText(join(folder, name)) });
  }
  return documents;
}

async function readProse(path: string): Promise<Document[]> {
  return [{ name: basename(path), text: await readText(path) }];
}

async function readTable(path: string): Promise<Document[]> {
  return (await readRecords(path)).map(({ place, values }) => {
    const cells = new Map(
      Object.entries(values).map(([key, value]) => [key.toLowerCase().replace(/[\s_-]/g, ""), value]),
    );
    const cell = (...names: string[]): string | undefined => {
      const value = names.map((name) => cells.get(name)).find((held) => held != null && held !== "");
      if (typeof value !== "object") return value?.toString().trim();
      throw new InputError(`${path}, ${place}: "${names[0]}" is a list or an object. Give it as text.`);
    };
    const questionId = cell("questionid");
    const name = cell("title", "name", "id") ?? `${basename(path)}, ${place}`;
    return { name, text: cell(...TEXT_COLUMNS) ?? "", questionId };
  });
}
