import type { Tally } from "../core/summary.ts";
import { percent } from "../text/figures.ts";

/** A threshold applied to stored results, so changing it needs no new run. */
export interface Gate {
  readonly name: string;
  readonly passed: boolean;
  readonly message: string;
}

export function passRateGate({ passRate }: Tally, least: number): Gate {
  const passed = passRate !== null && passRate >= least;
  const rate = passRate === null ? "No answer was graded, so the pass rate" : `The pass rate, ${percent(passRate)},`;
  return {
    name: "minPassRate",
    passed,
    message: `${rate} ${passed ? "meets" : "is below"} the minimum of ${percent(least)}.`,
  };
}
