import Papa from "papaparse";
import { InputError } from "../../core/errors.ts";
import { groupBy } from "../../core/group-by.ts";
import { SEARCHED_ROWS } from "../header.ts";
import { LIMITS } from "../limits.ts";
import { usualRole } from "../roles.ts";
import type { Grid } from "../table.ts";

const SEPARATORS = [",", ";", "\t", "|"];

function split(text: string, delimiter: string, config: Papa.ParseConfig): Papa.ParseResult<string[]> {
  return Papa.parse<string[]>(text, { delimiter, newline: "\n", fastMode: false, ...config });
}

/** How well a separator fits the first rows: the usual headings that it brings out, and the rows of equal width. */
function fit(start: string, separator: string): { separator: string; header: string[]; known: number; even: number } {
  const rows = split(start, separator, { preview: SEARCHED_ROWS }).data.filter((cells) => cells.length > 1);
  const known = rows.map((cells) => new Set(cells.map(usualRole).filter(Boolean)).size);
  const even = [...groupBy(rows, (cells) => cells.length).values()].map((alike) => alike.length);
  const most = Math.max(0, ...known);
  return { separator, header: rows[known.indexOf(most)] ?? [], known: most, even: Math.max(0, ...even) };
}

/** Papa's own guess is misled by titles and by commas in prose. */
function findSeparator(text: string): string {
  const { separator, header, known } = SEPARATORS.map((each) => fit(text.slice(0, 100_000), each)).reduce((a, b) =>
    (b.known - a.known || b.even - a.even) > 0 ? b : a,
  );
  // A quote opens a field only right after the separator, so a space typed after each one has to be a part of it.
  const spaced = known > 0 && header.slice(1).every((name) => name.startsWith(" ")) && text.includes(`${separator} "`);
  return spaced ? `${separator} ` : separator;
}

export function parseCsv(file: string, path: string): Grid {
  if (file.startsWith("PK\x03\x04")) throw new InputError(`${path} is a workbook. Rename it to end in .xlsx.`);
  // Excel hides a first line of "sep=;", so rows are numbered without it.
  const declared = /^sep=(.)\n/i.exec(file);
  const text = file.slice(declared?.[0].length ?? 0);
  const separator = declared?.[1] ?? findSeparator(text);
  const preview = LIMITS.rows + 1;
  let { data, errors } = split(text, separator, { preview });
  // Tab-separated files are often written with no quoting at all.
  if (errors.length > 0 && separator === "\t") ({ data, errors } = split(text, separator, { preview, fastMode: true }));
  const [error] = errors;
  if (error) {
    throw new InputError(
      `${path}, row ${(error.row ?? 0) + 1}: a quotation mark is not closed where its cell ends. ` +
        `Put the whole cell in quotes, and write each quote inside it twice ("").`,
    );
  }
  if (data.length > LIMITS.rows) throw new InputError(`${path} has more than ${LIMITS.rows} rows. Split it.`);
  const wide = data.findIndex((cells) => cells.length > LIMITS.columns);
  if (wide >= 0)
    throw new InputError(`${path}, row ${wide + 1}: it has over ${LIMITS.columns} cells. Remove some columns.`);
  return { separator: separator.charAt(0), rows: data.map((cells) => cells.map((cell) => cell.trim())) };
}
