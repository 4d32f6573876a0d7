import { parse } from "node:path";
import type { Trial } from "../../analysis/benchmark.ts";
import { InputError } from "../../core/errors.ts";
import { groupBy } from "../../core/group-by.ts";
import type { Json } from "../../core/json.ts";
import { readRecords } from "../../datasets/records.ts";
import { isBlank, type Row } from "../../datasets/table.ts";
import { type LabelledSet, subjectOf } from "./labelled.ts";

const NO_METHOD = /^(?:id|dataset|label|question[_ ]?id)$/i;
const NO_SCORE = /^(?:nan|null|none|#?n\/?a)$/i;

/** Scores made elsewhere: a row for each answer's id, and a column for each method. A gap is a failure. */
export async function readOutsideScores(path: string, sets: readonly LabelledSet[]): Promise<Trial[]> {
  const rows = await readRecords(path);
  const columns = [...new Set(rows.flatMap(({ values }) => Object.keys(values)))];
  const matched = matchRows(path, rows, columns, sets);
  const methods = columns.filter(
    (column) => !NO_METHOD.test(column.trim()) && rows.some(({ values }) => Number.isFinite(numberOf(values[column]))),
  );
  if (methods.length === 0) throw new InputError(`${path} has no column of scores. Add one for each method.`);
  return methods.map((method) => ({
    method,
    observations: matched.map(({ subject, row }) => {
      const score = numberOf(row?.values[method]);
      if (score === null || Number.isFinite(score)) return { ...subject, score };
      const value = JSON.stringify(row?.values[method]).slice(0, 60);
      throw new InputError(
        `${path}, ${row?.place}: ${value} under "${method}" is not a number. Leave it empty where the method failed.`,
      );
    }),
  }));
}

/** Where a method bears the name of another, its file tells them apart. */
export function besides(trials: readonly Trial[], path: string, added: readonly Trial[]): Trial[] {
  const taken = new Set(trials.map(({ method }) => method));
  const renamed = (method: string): string => (taken.has(method) ? `${method} (${parse(path).name})` : method);
  return [...trials, ...added.map((trial) => ({ ...trial, method: renamed(trial.method) }))];
}

/** A dataset that the file does not touch at all is left out, rather than counted as failures. */
function matchRows(
  path: string,
  rows: readonly Row[],
  columns: readonly string[],
  sets: readonly LabelledSet[],
): { subject: ReturnType<typeof subjectOf>; row: Row | undefined }[] {
  const [id, dataset] = ["id", "dataset"].map((name) => columns.find((column) => column.trim().toLowerCase() === name));
  if (id === undefined) throw new InputError(`${path} has no id column. Add one with the ids of the dataset's cases.`);
  const byId = groupBy(rows, ({ values }) => String(values[id]).trim());
  const used = new Set<Row>();
  const matched = sets.flatMap((set) => {
    const own = set.cases.map((item) => {
      const [row, twin] =
        byId.get(item.id)?.filter(({ values }) => !dataset || `${values[dataset]}` === set.name) ?? [];
      if (row && (twin || used.has(row))) {
        throw new InputError(
          `${path}, ${(twin ?? row).place}: the id "${item.id}" is ambiguous. Give each answer one row, with a dataset column (${sets.map(({ name }) => name).join(", ")}) if datasets share ids.`,
        );
      }
      if (row) used.add(row);
      return { subject: subjectOf(set, item), row };
    });
    return own.some(({ row }) => row) ? own : [];
  });
  if (matched.length > 0) return matched;
  const example = `"${sets[0]?.cases[0]?.id}"${dataset ? ` of the dataset "${sets[0]?.name}"` : ""}`;
  throw new InputError(`${path}: no row belongs to a labelled case. Use the cases' own ids, such as ${example}.`);
}

/** Null for a gap, and NaN for anything else that is no number. */
function numberOf(value: Json | undefined): number | null {
  if (isBlank(value)) return null;
  if (typeof value !== "string") return typeof value === "object" ? Number.NaN : Number(value);
  const text = value.trim().toLowerCase();
  if (NO_SCORE.test(text)) return null;
  if (text === "true" || text === "false") return Number(text === "true");
  return text.endsWith("%") ? Number(text.slice(0, -1).replace(",", ".")) / 100 : Number(text.replace(",", "."));
}
