import type { Interval } from "../core/summary.ts";
import { sum } from "./descriptive.ts";
import { wilson } from "./proportion.ts";
import type { LabelledScore } from "./ranking.ts";

/** Disagreements imagined on top of those seen: a small sample often shows none where the run has some. */
const UNSEEN_ERRORS = 2;

/**
 * The share of a whole run that people would accept, from their labels on a simple random sample of three or more
 * answers. The sample's own rate is moved by how far its mean score lies from the run's, times the slope of label on
 * score (PPI++, Angelopoulos, Duchi and Zrnic 2023). Useless scores get no slope, and so do no harm. The 95% interval
 * is Wilson's, at the number of plain labels that would be as precise.
 */
export function predictionPoweredRate(
  sample: readonly LabelledScore[],
  run: { readonly size: number; readonly meanScore: number },
): { rate: number; interval: Interval } {
  const size = sample.length;
  const accepted = sample.filter(({ label }) => label).length;
  const sampleScore = sum(sample.map(({ score }) => score)) / size;
  const covariation = sum(sample.map(({ score, label }) => (label ? score - sampleScore : 0)));
  const variation = sum(sample.map(({ score }) => (score - sampleScore) ** 2));
  const slope = variation < 1e-12 ? 0 : Math.min(1.5, Math.max(0, covariation / variation));

  const plainSquares = accepted * (1 - accepted / size);
  const residualSquares = plainSquares - 2 * slope * covariation + slope ** 2 * variation;
  const gain = ((plainSquares + UNSEEN_ERRORS) / (residualSquares + UNSEEN_ERRORS)) * ((size - 2) / size);

  // Whatever the other answers are like, the reviewed ones are known.
  const possible = (rate: number): number =>
    Math.min((run.size - size + accepted) / run.size, Math.max(accepted / run.size, rate));
  const rate = possible(accepted / size + slope * (run.meanScore - sampleScore));
  if (size === run.size) return { rate, interval: [rate, rate] };
  const [low, high] = wilson(rate, (size * gain) / (1 - size / run.size));
  return { rate, interval: [possible(low), possible(high)] };
}
