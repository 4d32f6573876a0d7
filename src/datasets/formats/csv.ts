import Papa from "papaparse";
import { InputError } from "../../core/errors.ts";
import { SEARCHED_ROWS } from "../header.ts";
import { LIMITS } from "../limits.ts";
import { usualRole } from "../roles.ts";
import type { Grid } from "../table.ts";

const SEPARATORS = [",", ";", "\t", "|"];

function split(text: string, delimiter: string, config: Papa.ParseConfig): Papa.ParseResult<string[]> {
  return Papa.parse<string[]>(text, { delimiter, newline: "\n", fastMode: false, ...config });
}

/** The separator that makes most of the usual headings appear. Counting alone is misled by titles and by prose. */
function findSeparator(text: string): string {
  const start = text.slice(0, 100_000);
  const counted = split(start, "", { preview: SEARCHED_ROWS, skipEmptyLines: "greedy", delimitersToGuess: SEPARATORS });
  let best = { separator: counted.meta.delimiter, header: [] as string[], known: 0 };
  for (const separator of [best.separator, ...SEPARATORS]) {
    for (const header of split(start, separator, { preview: SEARCHED_ROWS }).data) {
      const known = header.length > 1 ? new Set(header.map(usualRole).filter(Boolean)).size : 0;
      if (known > best.known) best = { separator, header, known };
    }
  }
  const { separator, header, known } = best;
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
  return { separator: separator.charAt(0), rows: data.map((cells) => cells.map((cell) => cell.trim())) };
}
