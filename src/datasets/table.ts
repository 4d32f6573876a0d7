import type { JsonObject } from "../core/json.ts";

export type Cell = string | number | boolean;

/** A sheet or a CSV file as it lies, before its header is found. An empty cell is "". */
export interface Grid {
  readonly sheet?: string;
  readonly hidden?: boolean;
  readonly separator?: string;
  readonly rows: readonly (readonly Cell[])[];
}

export interface Column {
  /** Unique in its table. */
  readonly name: string;
  readonly letter?: string;
}

export interface Row {
  /** Where a person finds it: "row 7", "line 12" or "item 3". */
  readonly place: string;
  /** By column name. */
  readonly values: JsonObject;
}

/** What every format is read into. */
export interface Table {
  readonly columns: readonly Column[];
  readonly rows: readonly Row[];
  /** What a JSON or YAML file says beside its list: name, description, metadata. */
  readonly about?: JsonObject;
  readonly notes?: readonly string[];
}

export function tableOf(rows: readonly Row[]): Table {
  const names = new Set<string>();
  for (const { values } of rows) for (const name of Object.keys(values)) names.add(name);
  return { columns: [...names].map((name) => ({ name })), rows };
}

/** "A" for 0, "AA" for 26. */
export function columnLetter(index: number): string {
  return (index < 26 ? "" : columnLetter(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
}

export function columnIndex(letters: string): number {
  return [...letters].reduce((index, letter) => index * 26 + letter.charCodeAt(0) - 64, 0) - 1;
}

export function isBlank(value: unknown): boolean {
  return value === undefined || value === null || (typeof value === "string" && value.trim() === "");
}

/** The rows under the header, which ends at `headerRow` (from 1). Empty rows are left out. */
export function gridTable(grid: Grid, headings: readonly string[], headerRow: number): Table {
  const body = grid.rows.slice(headerRow);
  const width = body.reduce((widest, cells) => Math.max(widest, cells.findLastIndex(Boolean) + 1), headings.length);
  const taken = new Set<string>();
  const columns = Array.from({ length: width }, (_, index) => {
    const letter = columnLetter(index);
    const heading = headings[index] || letter;
    const name = taken.has(heading) ? `${heading} (${letter})` : heading;
    taken.add(name);
    return { name, letter };
  });
  const rows = body.flatMap((cells, index) => {
    const filled = cells.flatMap((cell, at) => (cell === "" ? [] : [[columns[at]?.name ?? columnLetter(at), cell]]));
    return filled.length > 0 ? [{ place: `row ${headerRow + index + 1}`, values: Object.fromEntries(filled) }] : [];
  });
  return { columns, rows };
}
