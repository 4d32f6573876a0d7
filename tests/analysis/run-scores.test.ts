import { expect, test } from "vitest";
import { RunScores } from "../../src/analysis/run-scores.ts";

const row = (scores, more = {}): any => ({ attempt: 1, verdict: "pass", scores, ...more });
function runScores(rows) {
  const scores = new RunScores();
  for (const each of rows) scores.add(each);
  return scores.list();
}
const byName = (rows) => Object.fromEntries(runScores(rows).map((score) => [score.name, score]));

test("errors and later attempts stay out of every figure", () => {
  const scores = byName([
    row({ expert_score: 3, answered: true }, { category: "Basic" }),
    row({ expert_score: 2, answered: true }, { category: "Basic", maxPoints: 6 }),
    row({ expert_score: 0, answered: false }),
    row({}, { verdict: "error", category: "Hard" }),
    row({ expert_score: 3, answered: true }, { attempt: 2 }),
  ]);
  expect(scores.total_score).toMatchObject({ value: 7, comment: "out of 12 points; 3 of 4 answers judged" });
  expect(scores.average_score).toMatchObject({ value: 5 / 3, details: { rating: "Fair", count: 3 } });
  expect(scores.answer_rate).toMatchObject({ value: 2 / 3, details: { count: 3 } });
  expect(scores.category_breakdown.value).toBe("Basic 2.50, Uncategorised 0.00, Hard none");
  expect(scores.category_breakdown.details![0].scores.answered).toEqual({ mean: 1, count: 2 });
});

test.each([
  [[3, 2], "Excellent"],
  [[2, 2], "Good"],
  [[2, 1], "Fair"],
  [[1, 1], "Poor"],
])("expert scores %j rate %s", (values, rating) => {
  expect(byName(values.map((value) => row({ expert_score: value }))).average_score.details).toMatchObject({ rating });
});

test("without a judge the expert figures are absent, not zero", () => {
  expect(Object.keys(byName([row({ answered: true })]))).toEqual(["answer_rate"]);
  expect(runScores([row({ bleu: 0.2 }, { category: "Basic" })])).toEqual([]);
});
