// How well each reader agrees with labels, cross-validated by question, with 95% intervals.
// Usage: npx jiti bench/agreement.ts DATA [rules] [local] [llm]
import { groupBy } from "../src/core/group-by.ts";
import { DEFAULT_THRESHOLD } from "../src/grading/verdict.ts";
import { WEIGHTS } from "../src/grading/weights.ts";
import { bootstrap, percentileInterval } from "../src/stats/bootstrap.ts";
import { balancedAccuracy, confusion } from "../src/stats/confusion.ts";
import { mean } from "../src/stats/descriptive.ts";
import { auc, scoreLevels } from "../src/stats/ranking.ts";
import type { Example } from "./grading/example.ts";
import { crossValidate, scoreOf } from "./grading/fitting.ts";
import { tickets } from "./grading/labelled-sets.ts";
import { examplesFor, observe, readersIn } from "./grading/observations.ts";

type Scored = Example & { readonly score: number; readonly passed: boolean };

function withInterval(rows: readonly Scored[], statistic: (rows: readonly Scored[]) => number | null): string {
  const interval = percentileInterval(bootstrap(rows, ({ questionId }) => questionId, statistic));
  return `${statistic(rows)?.toFixed(3)} (${interval?.map((end) => end.toFixed(2)).join(" to ")})`;
}

function byKind(rows: readonly Scored[], holds: (row: Scored) => boolean): string {
  const shares = [...groupBy(rows, ({ kind }) => kind)].map(
    ([kind, group]) => `${kind} ${mean(group.map((row) => Number(holds(row))))?.toFixed(2)}`,
  );
  return shares.sort().join(", ");
}

function report(set: string, rows: readonly Scored[]): void {
  const area = withInterval(rows, (sample) => auc(scoreLevels(sample)));
  const accuracy = withInterval(rows, (sample) => balancedAccuracy(confusion(sample)));
  console.log(`${set}, ${rows.length} answers: AUC ${area}, balanced accuracy ${accuracy}`);
  if (set.startsWith("contrast")) console.log(`  right: ${byKind(rows, ({ passed, label }) => passed === label)}`);
  if (set === "TechQA")
    console.log(`  passed: ${byKind(rows, ({ passed }) => passed)}\n  experts: ${byKind(rows, ({ label }) => label)}`);
}

const [data, ...names] = process.argv.slice(2);
if (!data) throw new Error("Name the folder of labelled data. docs/grading.md describes it.");

for (const reader of readersIn(names)) {
  console.log(`\n${reader}`);
  const validated = crossValidate(await observe(reader, examplesFor(reader, data)));
  // These tickets are never fitted on, so the shipped weights score them.
  const heldOut = reader === "llm" ? [] : await observe(reader, tickets("contrast-held-out"));
  const rows = [...validated, ...heldOut.map((row) => ({ ...row, score: scoreOf(row, WEIGHTS[reader]) }))]
    .filter(({ set }) => reader !== "llm" || set.includes("read by"))
    .map((row) => ({ ...row, passed: row.score >= DEFAULT_THRESHOLD }));
  for (const [set, group] of groupBy(rows, (row) => row.set)) report(set, group);
}
