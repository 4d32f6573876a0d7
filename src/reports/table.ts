import { markdownText } from "./escape.ts";

/** Plain text, not yet escaped for any format. The first row is the header. */
export type Cells = readonly (readonly string[])[];

/** Rows past the size limit are counted below the table, with those of `total` that were never given. */
export function markdownTable(
  [header = [], ...rows]: Cells,
  total = rows.length,
  maxBytes = Number.POSITIVE_INFINITY,
): string {
  const lineOf = (cells: readonly string[]): string => `| ${cells.map((cell) => markdownText(cell)).join(" | ")} |\n`;
  let text = `${lineOf(header)}|${" --- |".repeat(header.length)}\n`;
  let bytes = 0;
  let shown = 0;
  for (const row of rows) {
    const line = lineOf(row);
    bytes += Buffer.byteLength(line);
    if (bytes > maxBytes) break;
    text += line;
    shown++;
  }
  return shown < total ? `${text}\n…and ${(total - shown).toLocaleString("en-US")} more.` : text.trimEnd();
}
