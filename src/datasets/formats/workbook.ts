import { zipSync } from "fflate";
import readWorkbook from "read-excel-file/node";
import { InputError, messageOf } from "../../core/errors.ts";
import type { Cell, Grid } from "../table.ts";
import { type SheetExtras, sheetExtras, unpack } from "./workbook-parts.ts";

/** How the older .xls format starts, and also an .xlsx with a password. */
const COMPOUND_FILE = 0xd0cf11e0;

/** Spreadsheets show 15 digits, which hides the error in 0.1 + 0.2. */
function shown(value: number): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(15));
}

function cellOf(value: unknown): Cell {
  if (value instanceof Date) return value.toISOString().replace(/(T00:00:00)?\.\d+Z$/, "");
  if (typeof value === "number") return shown(value);
  return typeof value === "boolean" ? value : String(value ?? "").replace(/\r\n?/g, "\n");
}

function gridOf(sheet: string, data: readonly (readonly unknown[])[], extras?: SheetExtras): Grid {
  const rows = data.map((cells) => cells.map(cellOf));
  for (const [row, column] of extras?.percentages ?? []) {
    const [cells = [], value] = [rows[row], rows[row]?.[column]];
    if (typeof value === "number") cells[column] = `${shown(value * 100)}%`;
  }
  // A cell merged downwards speaks for each of its rows. One merged sideways is a title or a group's name.
  // A row with nothing of its own only makes the one above it taller.
  const filled = rows.map((cells) => cells.some((cell) => cell !== ""));
  for (const [[top, column], [bottom]] of extras?.merges ?? []) {
    const value = rows[top]?.[column] ?? "";
    for (let row = top + 1; value !== "" && row <= bottom && rows[row]?.[column] === ""; row++) {
      if (filled[row]) rows[row]?.splice(column, 1, value);
    }
  }
  return { sheet, hidden: extras?.hidden, rows };
}

/** The parser gets a new archive of only the parts that were measured, whatever else the file hides. */
function inspect(bytes: Buffer, path: string): { archive: Buffer; extras: SheetExtras[] } {
  const parts = unpack(bytes, path);
  return { extras: sheetExtras(parts, path), archive: Buffer.from(zipSync(parts, { level: 0 }).buffer) };
}

export async function parseWorkbook(bytes: Buffer, path: string): Promise<Grid[]> {
  if (bytes.length === 0) throw new InputError(`${path} is empty. Save or export it again.`);
  if (bytes.length >= 4 && bytes.readUInt32BE() === COMPOUND_FILE) {
    throw new InputError(`${path} has a password or is in the old .xls format. Save it as .xlsx with no password.`);
  }
  try {
    const { archive, extras } = inspect(bytes, path);
    const sheets = await readWorkbook(archive);
    return sheets.map(({ sheet, data }, index) => gridOf(sheet, data, extras[index]));
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(
      `${path} is damaged or is not a workbook (${messageOf(error)}). Open it in a spreadsheet and save it as .xlsx.`,
    );
  }
}
