import type { Interval } from "../core/summary.ts";
import { sum } from "./descriptive.ts";
import { Z_95 } from "./proportion.ts";

/** A change is beyond noise when its p-value is below this. */
export const SIGNIFICANCE = 0.05;

/** Divisible by 1 to 8, so the pass shares of up to eight repeats fall on it without rounding. */
const GRID = 840;
const MAX_EXACT_STEPS = 20_000_000;

/**
 * The two-sided p-value of a paired permutation test: how often flipping the differences' signs at random gives a
 * total at least as far from zero, ties included. On passes and fails this is McNemar's exact test. Once the exact
 * sum grows costly there are hundreds of terms, and the normal approximation takes over.
 */
export function signFlipTest(differences: readonly number[]): number {
  const largest = differences.reduce((most, difference) => Math.max(most, Math.abs(difference)), 0);
  if (largest === 0) return 1;
  const rounded = differences
    .map((difference) => Math.sign(difference) * Math.round((Math.abs(difference) / largest) * GRID))
    .filter((difference) => difference !== 0);
  const unit = rounded.map(Math.abs).reduce(greatestDivisor);
  const sizes = rounded.map((difference) => Math.abs(difference) / unit);
  const smallerSide = (sum(sizes) - Math.abs(sum(rounded)) / unit) / 2;
  if (sizes.length * smallerSide <= MAX_EXACT_STEPS) return Math.min(1, 2 * chanceOfAtMost(smallerSide, sizes));
  const distance = Math.max(0, Math.abs(sum(rounded)) - unit) / unit;
  return Math.min(1, 2 * normalTail(distance / Math.sqrt(sum(sizes.map((size) => size ** 2)))));
}

function greatestDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestDivisor(b, a % b);
}

/** The chance that the sizes picked by tossing a coin for each add up to `limit` or less. */
function chanceOfAtMost(limit: number, sizes: readonly number[]): number {
  const chances = new Float64Array(limit + 1).fill(1, 0, 1);
  for (const size of sizes) {
    for (let total = limit; total >= 0; total--) {
      chances[total] = ((chances[total] ?? 0) + (total < size ? 0 : (chances[total - size] ?? 0))) / 2;
    }
  }
  return chances.reduce((total, chance) => total + chance);
}

/** Abramowitz and Stegun 26.2.17, good to 7.5e-8. */
function normalTail(z: number): number {
  const t = 1 / (1 + 0.2316419 * z);
  const series = [0.31938153, -0.356563782, 1.781477937, -1.821255978, 1.330274429].reduceRight(
    (inner, coefficient) => (inner + coefficient) * t,
    0,
  );
  return (series * Math.exp(-(z ** 2) / 2)) / Math.sqrt(2 * Math.PI);
}

/** Student's 97.5% quantile: tabled for few degrees of freedom, then Abramowitz and Stegun 26.7.5. */
function studentQuantile(freedom: number): number {
  return (
    [12.7062, 4.3027, 3.1824, 2.7764, 2.5706][freedom - 1] ??
    Z_95 + 2.37227 / freedom + 2.8225 / freedom ** 2 + 2.55585 / freedom ** 3 + 1.58953 / freedom ** 4
  );
}

function spread(values: readonly number[]): { centre: number; squares: number } {
  const centre = sum(values) / values.length;
  return { centre, squares: sum(values.map((value) => (value - centre) ** 2)) };
}

/** Student's 95% interval of a mean. Null for fewer than two values. */
export function meanInterval(values: readonly number[]): Interval | null {
  if (values.length < 2) return null;
  const { centre, squares } = spread(values);
  const half = studentQuantile(values.length - 1) * Math.sqrt(squares / (values.length - 1) / values.length);
  return [centre - half, centre + half];
}

/**
 * Bonett and Price's 95% interval of a paired change in a rate. It imagines one more regression and one more fix, so
 * a few cases that did not change never look like proof that nothing can.
 */
export function rateChangeInterval(differences: readonly number[]): Interval {
  const { centre, squares } = spread([...differences, -1, 1]);
  const half = (Z_95 * Math.sqrt(squares)) / (differences.length + 2);
  return [Math.max(-1, centre - half), Math.min(1, centre + half)];
}
