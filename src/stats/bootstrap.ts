import type { Interval } from "../core/summary.ts";
import { quantile } from "./descriptive.ts";
import { seededRandom } from "./random.ts";

const SEED = 1;

/** Past 10,000 rows an interval is so narrow that fewer resamples place its ends as closely. */
function resampleCount(rows: number): number {
  return Math.max(200, Math.min(1000, Math.round(1e7 / rows)));
}

/**
 * A statistic of each resample. Whole clusters are drawn with replacement, because answers to one question succeed
 * and fail together. A resample keeps the rows' order, so sorted rows stay sorted, and the draws do not depend on it.
 */
export function bootstrap<Row, Value>(
  rows: readonly Row[],
  clusterOf: (row: Row) => string,
  statistic: (resample: readonly Row[]) => Value,
): Value[] {
  const names = [...new Set(rows.map(clusterOf))].sort();
  const numbers = new Map(names.map((name, number) => [name, number]));
  const members = rows.map((row) => ({ row, cluster: numbers.get(clusterOf(row)) ?? 0 }));
  const random = seededRandom(SEED);
  return Array.from({ length: resampleCount(rows.length) }, () => {
    const copies = new Uint32Array(names.length);
    for (const _ of names) {
      const drawn = Math.floor(random() * names.length);
      copies[drawn] = (copies[drawn] ?? 0) + 1;
    }
    const resample: Row[] = [];
    for (const { row, cluster } of members) {
      for (let left = copies[cluster] ?? 0; left > 0; left--) resample.push(row);
    }
    return statistic(resample);
  });
}

/** The middle 95% of the resamples in which the statistic exists. */
export function percentileInterval(draws: readonly (number | null)[]): Interval | null {
  const values = draws.filter((draw) => draw !== null);
  const [low, high] = [quantile(values, 0.025), quantile(values, 0.975)];
  return low === null || high === null ? null : [low, high];
}
