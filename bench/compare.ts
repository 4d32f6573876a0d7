// Times the paired comparison and the bench statistics on large synthetic runs.
// Usage: npx jiti bench/compare.ts

import { benchmark } from "../src/analysis/benchmark.ts";
import { compareRuns } from "../src/analysis/compare.ts";
import type { ComparedRow } from "../src/analysis/pairing.ts";
import { seededRandom } from "../src/stats/random.ts";
import { cpuSeconds } from "./support/measure.ts";

const random = seededRandom(1);

function run(cases: number, prefix: string): ComparedRow[] {
  return Array.from({ length: cases }, (_, position) => {
    const score = random();
    return {
      id: `${prefix}${position}`,
      position,
      attempt: 1,
      question: `Ticket ${position}: the till shows an error after the update. What should the shop do about it?`,
      verdict: score > 0.3 ? "pass" : "fail",
      score,
      scores: { bleu: random(), rouge: random(), f1: random() },
      kinds: [],
    };
  });
}

async function time(what: string, work: () => unknown): Promise<void> {
  console.log(`${what}: ${(await cpuSeconds(work)).toFixed(2)} s of CPU`);
}

for (const cases of [200, 10_000, 100_000]) {
  const [base, next, renamed] = [run(cases, "a"), run(cases, "a"), run(cases, "b")];
  await time(`compare, ${cases} cases paired by id`, () => compareRuns(base, next));
  await time(`compare, ${cases} cases paired by question`, () => compareRuns(base, renamed));
  const observations = base.map(({ question, score }) => ({ dataset: "d", question, score, label: random() < 0.7 }));
  await time(`bench, one method on ${cases} labels`, () => benchmark([{ method: "m", observations }]));
}
