import type { Interval } from "../core/summary.ts";
import { sum } from "./descriptive.ts";

/** The normal quantile that leaves 2.5% in each tail. */
export const Z_95 = 1.959963984540054;

/** Wilson's 95% score interval. `size` may be fractional. */
export function wilson(rate: number, size: number): Interval {
  const pull = Z_95 ** 2 / size;
  const centre = (rate + pull / 2) / (1 + pull);
  const half = Math.sqrt(pull * (rate * (1 - rate) + pull / 4)) / (1 + pull);
  return [rate === 0 ? 0 : centre - half, rate === 1 ? 1 : centre + half];
}

/** The repeats of one case, or of each of `times` cases. */
export interface Cluster {
  readonly passed: number;
  readonly graded: number;
  readonly times?: number;
}

/**
 * The 95% interval of a pass rate, with one cluster for the repeats of each case. Repeats that always agree count as
 * one answer, and repeats that vary like separate cases count in full. Null when nothing was graded.
 */
export function passRateInterval(clusters: readonly Cluster[]): Interval | null {
  const total = (term: (cluster: Cluster) => number): number =>
    sum(clusters.map((each) => (each.times ?? 1) * term(each)));
  const answers = total(({ graded }) => graded);
  if (answers === 0) return null;
  const rate = total(({ passed }) => passed) / answers;
  const cases = answers ** 2 / total(({ graded }) => graded ** 2);
  if (rate === 0 || rate === 1) return wilson(rate, cases);
  const variance = total(({ passed, graded }) => (passed - rate * graded) ** 2) / answers ** 2;
  return wilson(rate, Math.min(answers, Math.max(cases, (rate * (1 - rate)) / variance)));
}
