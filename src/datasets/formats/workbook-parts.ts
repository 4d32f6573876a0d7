import { strFromU8, unzipSync } from "fflate";
import { InputError } from "../../core/errors.ts";
import { LIMITS, megabytes } from "../limits.ts";
import { columnIndex } from "../table.ts";

/** Row and column, from 0. */
type Address = readonly [row: number, column: number];

/** What read-excel-file leaves out about a sheet. */
export interface SheetExtras {
  readonly hidden: boolean;
  readonly merges: readonly (readonly [first: Address, last: Address])[];
  readonly percentages: readonly Address[];
}

const PERCENT_FORMATS = ["9", "10"];

/** The attributes of each `name` tag. Those of an empty tag end in "/". */
function* tags(xml: string, name: string): Generator<string> {
  for (const match of xml.matchAll(new RegExp(`<(?:\\w{1,9}:)?${name}(\\s[^<>]*)?>`, "g"))) yield match[1] ?? "";
}

function attribute(tag: string, name: string): string {
  return new RegExp(`[\\s:]${name}=(?:"([^"]*)|'([^']*))`).exec(tag)?.slice(1).join("") ?? "";
}

function address(reference: string): Address {
  const [, letters = "A", row = "1"] = /^([A-Z]+)(\d+)$/.exec(reference) ?? [];
  return [Number(row) - 1, columnIndex(letters)];
}

function percentStyles(styles: string): Set<string> {
  const custom = [...tags(styles, "numFmt")].filter((tag) => /[0#?] ?%/.test(attribute(tag, "formatCode")));
  const formats = new Set([...PERCENT_FORMATS, ...custom.map((tag) => attribute(tag, "numFmtId"))]);
  const cellStyles = [...tags(styles.slice(styles.indexOf("cellXfs")), "xf")];
  return new Set(cellStyles.flatMap((tag, index) => (formats.has(attribute(tag, "numFmtId")) ? String(index) : [])));
}

/** Declared sizes are safe to go by: fflate unpacks each part into a buffer of that size and no more. */
export function unpack(bytes: Uint8Array, path: string): Record<string, Uint8Array> {
  let unpacked = 0;
  const wanted = (name: string): boolean =>
    /^xl\/.*\.(xml|rels)$/.test(name) && !/^xl\/(pivot|drawings|charts)/.test(name);
  unzipSync(bytes, {
    filter({ name, size, originalSize }) {
      if (wanted(name)) unpacked += Math.max(size, originalSize);
      return false;
    },
  });
  if (unpacked > LIMITS.unpackedBytes) {
    throw new InputError(
      `${path} unpacks to ${megabytes(unpacked)}, and the limit is ${megabytes(LIMITS.unpackedBytes)}. ` +
        "Copy the questions into a new workbook, or split it.",
    );
  }
  return unzipSync(bytes, { filter: ({ name }) => wanted(name) });
}

/** One entry for each sheet, in order. Refuses sheets that read-excel-file would pad to an enormous rectangle. */
export function sheetExtras(parts: Readonly<Record<string, Uint8Array>>, path: string): SheetExtras[] {
  const text = (name: string): string => strFromU8(parts[`xl/${name.replace(/^\/?xl\//, "")}`] ?? new Uint8Array());
  const relations = [...tags(text("_rels/workbook.xml.rels"), "Relationship")];
  const targets = new Map(relations.map((tag) => [attribute(tag, "Id"), attribute(tag, "Target")]));
  const percent = percentStyles(text("styles.xml"));
  let cells = 0;
  return [...tags(text("workbook.xml"), "sheet")].map((sheet) => {
    const xml = text(targets.get(attribute(sheet, "id")) ?? "");
    const percentages: Address[] = [];
    let [height, width, lastRow] = [0, 0, 0];
    for (const tag of tags(xml, "row")) lastRow = Math.max(lastRow, Number(/\sr=["'](\d+)/.exec(tag)?.[1] ?? 0));
    for (const tag of tags(xml, "c")) {
      if (tag.endsWith("/")) continue;
      const cell = address(/\sr=["'](\w+)/.exec(tag)?.[1] ?? "");
      [height, width] = [Math.max(height, cell[0] + 1), Math.max(width, cell[1] + 1)];
      if (percent.size > 0 && percent.has(attribute(tag, "s"))) percentages.push(cell);
    }
    cells += Math.max(height * width, lastRow);
    if (cells > LIMITS.cells || Math.max(height, lastRow) > LIMITS.rows) {
      throw new InputError(
        `${path}, sheet "${attribute(sheet, "name")}": its cells span ${Math.max(height, lastRow)} rows and ${width} ` +
          `columns, and a workbook may span ${LIMITS.cells} cells. Clear the stray cells, or split it.`,
      );
    }
    const merges = [...tags(xml, "mergeCell")].map((tag) => {
      const [first = "", last = first] = attribute(tag, "ref").split(":");
      return [address(first), address(last)] as const;
    });
    return { hidden: /hidden/i.test(attribute(sheet, "state")), merges, percentages };
  });
}
