import type { RunView, TableRow } from "../../src/reports/run-view.ts";
import type { Route } from "../route.ts";
import { source } from "./source.ts";
import { type Loading, useLoad } from "./use-load.ts";

/** The parts of an address that pick and order a run's rows. They follow the reader from the table into a case. */
export function selectionOf({
  q,
  verdict,
  kind,
  category,
  solution,
  change,
  sort,
  order,
}: Route["query"]): Route["query"] {
  return { q, verdict, kind, category, solution, change, sort, order };
}

const SEVERITY = { fail: 0, error: 1, pass: 2 } as const;
const SCORE_PREFIX = "scores.";

export function scoreColumn(name: string): string {
  return SCORE_PREFIX + name;
}

function sortValue(row: TableRow, column: string): number | string | undefined {
  if (column.startsWith(SCORE_PREFIX)) return row.scores[column.slice(SCORE_PREFIX.length)];
  if (column === "verdict") return SEVERITY[row.verdict];
  if (column === "score") return row.score ?? undefined;
  return column === "category" ? row.category : row.latencyMs;
}

/** Rows without a value come last, whichever the direction. */
function sorted(rows: readonly TableRow[], column: string, direction: number): TableRow[] {
  const keyed = rows.map((row) => ({ row, value: sortValue(row, column) }));
  keyed.sort(({ value: a }, { value: b }) => {
    if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
    return a === b ? 0 : a < b ? -direction : direction;
  });
  return keyed.map(({ row }) => row);
}

export function select(
  { rows, comparison }: RunView,
  query: Route["query"],
  matches?: ReadonlySet<string>,
): readonly TableRow[] {
  const { verdict, kind, category, solution, change, sort = "verdict", order } = query;
  const changed = change && new Set(change === "fixed" ? comparison?.fixed : comparison?.regressed);
  const kept = rows.filter(
    (row) =>
      (!verdict || row.verdict === verdict) &&
      (!kind || row.kinds.some((each) => each === kind)) &&
      (!category || row.category === category) &&
      (!solution || row.solution === solution) &&
      (!changed || changed.has(row.id)) &&
      (!matches || matches.has(row.key)),
  );
  if (sort === "case") return order === "desc" ? kept.reverse() : kept;
  return sorted(kept, sort, order === "desc" ? -1 : 1);
}

const TYPING_PAUSE_MS = 200;
let latestSearch = 0;

/** The keys of the rows that hold `text`; null when nothing is searched for. */
export function useMatches(runId: string, text = ""): Loading<ReadonlySet<string> | null> {
  const wanted = text.trim();
  return useLoad(`${runId} ${wanted}`, async () => {
    const mine = ++latestSearch;
    if (!wanted) return null;
    await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS));
    return mine === latestSearch ? new Set(await source.search(runId, wanted)) : null;
  });
}
