// Does the corrected pass rate's 95% interval cover the experts' rate, and how many reviews does it save?
// Usage: npx jiti bench/corrected-rate.ts TECHQA_FOLDER [JUDGE]

import { join } from "node:path";
import { correctedRate, reviewOrder } from "../src/analysis/review.ts";
import type { Result } from "../src/core/result.ts";
import type { Interval } from "../src/core/summary.ts";
import { evaluate } from "../src/index.ts";
import { mean } from "../src/stats/descriptive.ts";
import { wilson } from "../src/stats/proportion.ts";
import { percent } from "../src/text/figures.ts";
import { heading, row, scratch } from "./support/measure.ts";

const TRIALS = 2000;
const SIZES = [20, 50, 100];
const ASSISTANTS = { "GPT-4o mini": "techqa1.json", "LLaMA 3 8B": "techqa2.json", "LLaMA 3 70B": "techqa3.json" };

const [folder, judge = "local"] = process.argv.slice(2);
if (!folder) throw new Error("Name the folder that holds techqa1.json, techqa2.json and techqa3.json.");

const average = (values: readonly number[]): number => mean(values) ?? Number.NaN;
const width = ([low, high]: Interval): number => high - low;
const labelRate = (rows: readonly Result[]): number => average(rows.map(({ label }) => Number(label)));

/** The experts' labels play the reviewer, who works down the real review queue of many runs. */
function simulate(rows: readonly Result[], size: number): string[] {
  const truth = labelRate(rows);
  const queues = Array.from({ length: TRIALS }, (_, trial) => reviewOrder(`run ${trial}`, rows));
  const intervals = (reviews: (row: Result) => boolean): Interval[] =>
    queues.flatMap((queue, trial) => {
      const labels = queue
        .slice(0, size)
        .filter(reviews)
        .map(({ position, repeat, attempt, label }) => ({
          position,
          repeat,
          attempt,
          accepted: label === true,
          sampled: true,
        }));
      const corrected = correctedRate(`run ${trial}`, rows, labels);
      return corrected ? [corrected.interval] : [];
    });
  const coverage = (some: readonly Interval[]): string =>
    percent(average(some.map(([low, high]) => Number(low <= truth && truth <= high))));
  const plainWidth = (count: number): number =>
    average(queues.map((queue) => width(wilson(labelRate(queue.slice(0, count)), count / (1 - count / rows.length)))));

  const diligent = intervals(() => true);
  const reached = average(diligent.map(width));
  let needed = Math.floor(size / 2);
  while (needed < rows.length - 1 && plainWidth(needed) > reached) needed++;
  const skipping = intervals(({ verdict, label }) => (verdict === "pass") === label);
  return [
    `${size}`,
    coverage(diligent),
    `±${(50 * reached).toFixed(1)}`,
    `${needed}`,
    percent(1 - size / needed),
    coverage(skipping),
  ];
}

const store = scratch();
const runs = new Map<string, readonly Result[]>();
for (const [name, file] of Object.entries(ASSISTANTS)) {
  runs.set(name, (await evaluate({ dataset: join(folder, file), judge, store })).results);
}
runs.set(
  "All three",
  [...runs.values()].flat().map((row, position) => ({ ...row, position })),
);

heading("Answers of", "Reviews", "Coverage", "Points", "Plain reviews for the same", "Saved", "Coverage when skipping");
for (const [name, rows] of runs) {
  for (const size of SIZES) row(`${name} (${rows.length})`, ...simulate(rows, size));
}
