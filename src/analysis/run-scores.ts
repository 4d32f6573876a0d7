import { groupBy } from "../core/group-by.ts";
import type { Digest } from "../core/result.ts";
import type { RunScore } from "../core/summary.ts";
import { mean, sum } from "../stats/descriptive.ts";

const TOP_EXPERT_SCORE = 3;
/** The least mean expert score that earns each rating. */
const RATINGS = [
  [2.5, "Excellent"],
  [2, "Good"],
  [1.5, "Fair"],
] as const;

/**
 * The figures for a whole run, from first attempts. One whose scorer gave no value is left out, never zero,
 * and each says how many answers it covers.
 */
export function runScores(digests: readonly Digest[]): RunScore[] {
  const rows = digests.filter((row) => row.attempt === 1);
  const scores = [...expertScores(rows), ...answerRate(rows)];
  return scores.length > 0 ? [...scores, ...categoryBreakdown(rows)] : [];
}

function valuesOf(rows: readonly Digest[], name: string): number[] {
  return rows.flatMap(({ scores: { [name]: value } }) =>
    typeof value === "number" || typeof value === "boolean" ? Number(value) : [],
  );
}

function expertScores(rows: readonly Digest[]): RunScore[] {
  const judged = rows.filter((row) => typeof row.scores.expert_score === "number");
  const average = mean(valuesOf(judged, "expert_score"));
  if (average === null) return [];
  const worth = (row: Digest): number => row.maxPoints ?? TOP_EXPERT_SCORE;
  const total = sum(judged.map((row) => Number(row.scores.expert_score) * worth(row))) / TOP_EXPERT_SCORE;
  const possible = sum(judged.map(worth));
  const rating = RATINGS.find(([least]) => average >= least)?.[1] ?? "Poor";
  const count = judged.length;
  const cover = `${count} of ${rows.length} answers judged`;
  return [
    { name: "total_score", value: total, comment: `out of ${possible} points; ${cover}`, details: { possible, count } },
    {
      name: "average_score",
      value: average,
      comment: `${rating}, out of ${TOP_EXPERT_SCORE}; ${cover}`,
      details: { rating, count },
    },
  ];
}

function answerRate(rows: readonly Digest[]): RunScore[] {
  const values = valuesOf(rows, "answered");
  const [answered, count] = [sum(values), values.length];
  if (count === 0) return [];
  const rest = count < rows.length ? `; ${rows.length - count} more had an error` : "";
  const comment = `${answered} of ${count} replies were answers${rest}`;
  return [{ name: "answer_rate", value: answered / count, comment, details: { answered, count } }];
}

function categoryBreakdown(rows: readonly Digest[]): RunScore[] {
  if (rows.every((row) => row.category === undefined)) return [];
  const groups = groupBy(rows, (row) => row.category ?? "Uncategorised");
  const details = Array.from(groups, ([category, members]) => {
    const names = new Set(members.flatMap((row) => Object.keys(row.scores)));
    const scores = Array.from(names, (name) => {
      const values = valuesOf(members, name);
      return [name, { mean: mean(values), count: values.length }] as const;
    });
    return { category, total: members.length, scores: Object.fromEntries(scores.filter(([, { count }]) => count > 0)) };
  });
  const shown = ["expert_score", "keyword_coverage"].find((name) => valuesOf(rows, name).length > 0) ?? "answered";
  const value = details.map(({ category, scores }) => `${category} ${scores[shown]?.mean?.toFixed(2) ?? "none"}`);
  return [{ name: "category_breakdown", value: value.join(", "), comment: `mean ${shown}`, details }];
}
