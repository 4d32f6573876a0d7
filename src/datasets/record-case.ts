import type { Case, Reference } from "../core/case.ts";
import { InputError } from "../core/errors.ts";
import { isRecord, type Json, type JsonObject } from "../core/json.ts";
import { parseJsonValue } from "./formats/json.ts";
import { LIMITS } from "./limits.ts";
import { plainName, ROLES, type Role, type Roles } from "./roles.ts";
import { type Column, isBlank, type Row } from "./table.ts";
import { alternatives, textOf } from "./value-text.ts";

/** A fault in one row, worded to follow the row's place. */
export class RowError extends InputError {}

export type FindReferences = (row: Row) => Pick<Case, "references" | "searched">;

const ACCEPTED = /^(true|yes|y|pass(ed)?|correct|accept(ed)?|good)$/;
const REJECTED = /^(false|no|n|fail(ed)?|incorrect|wrong|reject(ed)?|bad)$/;
export const SPREADSHEET_ERROR = /^#(N\/A|REF!|VALUE!|NAME\?|DIV\/0!|NUM!|NULL!)$/;

/** Metadata that other parts look up, so it gets one spelling. */
const KNOWN_METADATA = new Map([
  ["question id", "question_id"],
  ["max points", "max_points"],
]);

/** Undefined for no label, and null for a value that is not one. */
export function parseLabel(value: Json | undefined): boolean | undefined | null {
  const text = String(value ?? "")
    .normalize("NFKC")
    .trim()
    .toLowerCase();
  if (/^(|-|n\/?a|nan|null|none)$/.test(text)) return undefined;
  if (Number(text) === 1 || ACCEPTED.test(text)) return true;
  return Number(text) === 0 || REJECTED.test(text) ? false : null;
}

function bounded(text: string, role: Role): string {
  if (text.length <= LIMITS.textLength) return text;
  throw new RowError(`the ${role} has ${text.length} characters, and the limit is ${LIMITS.textLength}. Shorten it.`);
}

function required(text: string, role: Role, columns: readonly Column[]): string {
  if (text !== "" && !SPREADSHEET_ERROR.test(text)) return bounded(text, role);
  const fault = text === "" ? "is empty" : `holds the spreadsheet error ${text}`;
  throw new RowError(`the ${role} ("${columns[0]?.name}") ${fault}. Fill it in, or remove this case.`);
}

/** A CSV export holds lists and objects as JSON text. Text that merely starts like JSON stays text. */
function embeddedJson(value: Json | undefined): Json | undefined {
  if (typeof value !== "string" || !/^(\[\s*["{]|\{)/.test(value)) return value;
  try {
    return parseJsonValue(value, "");
  } catch {
    return value;
  }
}

function referenceOf(value: Json | undefined): Reference {
  const text = textOf(value, "reference").trim();
  if (!isRecord(value) || typeof value.text !== "string") return { text };
  const details = ["id", "title", "errorMessage"].filter((key) => !isBlank(value[key]));
  return { text, ...Object.fromEntries(details.map((key) => [key, String(value[key])])) };
}

function writtenReferences(columns: readonly Column[]): FindReferences {
  const lists = new Set(columns.filter(({ name }) => plainName(name).endsWith("s")));
  return ({ values }) => {
    const references = columns
      .flatMap((column) => alternatives(lists.has(column) ? embeddedJson(values[column.name]) : values[column.name]))
      .map(referenceOf)
      .filter(({ text }) => text !== "");
    for (const { text } of references.length > 0 ? references : [{ text: "" }]) required(text, "reference", columns);
    return { references };
  };
}

function metadataReader(columns: readonly Column[], roles: Roles): (values: JsonObject) => JsonObject {
  const used = new Set(ROLES.flatMap((role) => roles[role]));
  const keys = new Map<string, string>();
  for (const { name } of columns.filter((column) => !used.has(column))) {
    keys.set(name, KNOWN_METADATA.get(plainName(name)) ?? name);
  }
  return (values) => {
    const entries = Object.entries(values).flatMap(([name, value]): [string, Json | undefined][] => {
      const key = keys.get(name);
      if (key === undefined) return [];
      const inner = key.toLowerCase() === "metadata" ? (embeddedJson(value) ?? {}) : undefined;
      if (isRecord(inner)) return Object.entries(inner as JsonObject);
      return [[key, key === "max_points" && Number(value) > 0 ? Number(value) : value]];
    });
    return Object.fromEntries(entries);
  };
}

function nameOf(value: Json | undefined, role: Role): string | undefined {
  if (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER) {
    throw new RowError(`the ${role} ${value} is too long for a number and has lost digits. Store it as text.`);
  }
  return (
    bounded(
      [value ?? ""]
        .flat()
        .map((part) => textOf(part, "answer"))
        .join(", ")
        .trim(),
      role,
    ) || undefined
  );
}

/** Makes the function that turns a table's row into a case. `number` is the id of a row that has none. */
export function caseReader(
  columns: readonly Column[],
  roles: Roles,
  findReferences: FindReferences = writtenReferences(roles.reference),
): (row: Row, number: number) => Case {
  const metadataOf = metadataReader(columns, roles);
  return (row, number) => {
    const field = (role: Role): Json | undefined => roles[role][0] && row.values[roles[role][0].name];
    const question = required(textOf(field("question"), "question").trim(), "question", roles.question);
    const metadata = metadataOf(row.values);
    const category = nameOf(field("category") ?? metadata.category, "category");
    const label = parseLabel(field("label"));
    if (label === null) {
      throw new RowError(
        `the label ${JSON.stringify(field("label"))} is not a yes or a no. Write 1, 0 or nothing, or use no label column (--label-column none).`,
      );
    }
    // A spreadsheet's empty cell is an empty answer. A record without the field has no answer.
    const answered = roles.answer[0]?.letter !== undefined || field("answer") !== undefined;
    return {
      id: nameOf(field("id"), "id") ?? String(number),
      question,
      ...findReferences(row),
      ...(category !== undefined && { category }),
      ...(answered && { answer: bounded(textOf(field("answer"), "answer"), "answer") }),
      ...(label !== undefined && { label }),
      metadata,
    };
  };
}
