import type { Case } from "../core/case.ts";
import { groupBy } from "../core/group-by.ts";
import type { Digest } from "../core/result.ts";

export interface ComparedRow
  extends Pick<Digest, "id" | "position" | "attempt" | "verdict" | "score" | "scores" | "kinds"> {
  readonly question: string;
}

/** One case of a run, with the first attempt of each repeat. */
export interface CaseRows {
  readonly id: string;
  readonly position: number;
  readonly question: string;
  readonly rows: readonly ComparedRow[];
}

export interface Pair {
  readonly base: CaseRows;
  readonly next: CaseRows;
}

export interface Pairing {
  /** In the new run's order. */
  readonly pairs: readonly Pair[];
  readonly onlyBase: readonly CaseRows[];
  readonly onlyNext: readonly CaseRows[];
}

/** Tried in turn, each on the cases that are still unpaired. */
const KEYS: readonly ((item: Omit<CaseRows, "rows">) => string | undefined)[] = [
  ({ id, question }) => `${id}\0${question}`,
  ({ question }) => question.normalize().toLowerCase().replace(/\s+/g, " ").trim(),
  // A row number is no identity: after one inserted row it names another question.
  ({ id, position }) => (id === String(position + 1) ? undefined : id),
];

/** Pairs cases by id, or by question where ids differ. Cases that share a question pair up in order. */
export function pairCases(base: readonly ComparedRow[], next: readonly ComparedRow[]): Pairing {
  const pairs: Pair[] = [];
  const onlyBase = new Set(groupByCase(base));
  const onlyNext = new Set(groupByCase(next));
  for (const keyOf of KEYS) {
    const waiting = groupBy([...onlyBase].reverse(), keyOf);
    waiting.delete(undefined);
    for (const item of onlyNext) {
      const partner = waiting.get(keyOf(item))?.pop();
      if (!partner) continue;
      pairs.push({ base: partner, next: item });
      onlyBase.delete(partner);
      onlyNext.delete(item);
    }
  }
  pairs.sort((a, b) => a.next.position - b.next.position);
  return { pairs, onlyBase: [...onlyBase], onlyNext: [...onlyNext] };
}

/** Whether `pairCases` will find any pair once these cases have been run. */
export function sharesCase(base: readonly ComparedRow[], cases: Iterable<Pick<Case, "id" | "question">>): boolean {
  return KEYS.some((keyOf) => {
    const known = new Set(base.map(keyOf));
    known.delete(undefined);
    let position = 0;
    for (const { id, question } of cases) if (known.has(keyOf({ id, question, position: position++ }))) return true;
    return false;
  });
}

function groupByCase(rows: readonly ComparedRow[]): CaseRows[] {
  const firstAttempts = rows.filter(({ attempt }) => attempt === 1);
  return [...groupBy(firstAttempts, ({ id }) => id).values()].map((repeats) => {
    const [{ id, position, question }] = repeats;
    return { id, position, question, rows: repeats };
  });
}
