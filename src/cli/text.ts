import { styleText } from "node:util";
import stringWidth from "string-width";

export { excerpt } from "../text/excerpt.ts";
export { printable } from "../text/printable.ts";

export type Style = "bold" | "dim" | "red" | "green" | "yellow" | "cyan";

/** Plain when standard output is not a terminal, or NO_COLOR is set. */
export function paint(style: Style, text: string): string {
  return styleText(style, text, { stream: process.stdout });
}

/** Columns padded to line up, those that start with digits to the right. The first row is the header. */
export function table(rows: readonly (readonly string[])[]): string {
  const columns = (rows[0] ?? []).map((_, column) => ({
    width: rows.reduce((widest, row) => Math.max(widest, stringWidth(row[column] ?? "")), 0),
    right: column > 0 && rows.slice(1).every((row) => /^([-+$]?\d[\d.,]*%?|-|)$/.test(row[column] ?? "")),
  }));
  const lines = rows.map((row) =>
    columns
      .map(({ width, right }, column) => {
        const cell = row[column] ?? "";
        const padding = " ".repeat(width - stringWidth(cell));
        return right ? padding + cell : cell + padding;
      })
      .join("  ")
      .trimEnd(),
  );
  return lines.map((text, index) => (index === 0 ? paint("dim", text) : text)).join("\n");
}
