import { groupBy } from "../core/group-by.ts";
import type { Interval } from "../core/summary.ts";
import { bootstrap, percentileInterval } from "../stats/bootstrap.ts";
import { balancedAccuracy, confusion, kappa, type LabelledVerdict } from "../stats/confusion.ts";
import { sum } from "../stats/descriptive.ts";
import { SIGNIFICANCE, signFlipTest } from "../stats/paired.ts";
import { bestThreshold, heldOutThresholds } from "../stats/threshold.ts";
import { counted, percent, points, pValue } from "../text/figures.ts";
import type { Observation } from "./benchmark.ts";

const MIN_QUESTIONS = 30;
const MIN_OF_EACH_LABEL = 10;

export interface Fit {
  readonly balancedAccuracy: number;
  readonly kappa: number;
}

interface Evidence {
  readonly before: Fit;
  /** Each answer judged by a threshold fitted without its question. */
  readonly after: Fit;
  /** In balanced accuracy, with its 95% interval resampled by question. */
  readonly gain: number;
  readonly interval: Interval;
  /** Of a paired test by question. The interval alone is too hopeful when only a handful of verdicts change. */
  readonly p: number;
}

export type Calibration = {
  readonly accepted: number;
  readonly rejected: number;
  readonly conclusion: string;
} & (
  | { readonly status: "too-few-labels" }
  | ({ readonly status: "no-gain" } & Evidence)
  | ({ readonly status: "calibrated"; readonly threshold: number } & Evidence)
);

interface Graded extends LabelledVerdict {
  readonly question: string;
  readonly score: number;
}

/** Fits the pass threshold to labels, and offers it only where held-out answers show that it helps. */
export function calibrate(observations: readonly Observation[]): Calibration {
  const rows = observations.flatMap(({ question, label, score, passed }) =>
    score === null || passed === undefined ? [] : [{ question, label, score, passed }],
  );
  const accepted = rows.filter(({ label }) => label).length;
  const counts = { accepted, rejected: rows.length - accepted };
  const questions = new Set(rows.map(({ question }) => question)).size;
  if (questions < MIN_QUESTIONS || Math.min(accepted, counts.rejected) < MIN_OF_EACH_LABEL) {
    const have = `${accepted} accepted and ${counts.rejected} rejected answers to ${counted(questions, "question")}`;
    const need = `${MIN_OF_EACH_LABEL} of each, over ${MIN_QUESTIONS} questions`;
    const conclusion = `Declined: too few labels. There are ${have}; a fit needs at least ${need}.`;
    return { status: "too-few-labels", conclusion, ...counts };
  }
  const evidence = crossValidate(rows);
  const { before, after, gain, interval, p } = evidence;
  const figures = `cross-validated balanced accuracy goes from ${percent(before.balancedAccuracy)} to ${percent(after.balancedAccuracy)} (${points(gain)} points, 95% interval ${interval.map(points).join(" to ")}, ${pValue(p)})`;
  const threshold = bestThreshold(rows);
  if (threshold === null || interval[0] <= 0 || p >= SIGNIFICANCE) {
    const conclusion = `Declined: no gain beyond noise. With a fitted threshold, ${figures}. Keep the default.`;
    return { status: "no-gain", conclusion, ...counts, ...evidence };
  }
  const conclusion = `With a pass threshold of ${threshold.toPrecision(3)}, ${figures}.`;
  return { status: "calibrated", conclusion, threshold, ...counts, ...evidence };
}

function crossValidate(rows: readonly Graded[]): Evidence {
  const thresholds = heldOutThresholds(rows);
  const pairs = rows.map((before) => {
    const threshold = thresholds.get(before.question) ?? null;
    return { before, after: threshold === null ? before : { ...before, passed: before.score >= threshold } };
  });
  const fitsOf = (some: Readonly<typeof pairs>): Omit<Evidence, "interval" | "p"> => {
    const [before, after] = [fitOf(some.map((pair) => pair.before)), fitOf(some.map((pair) => pair.after))];
    return { before, after, gain: after.balancedAccuracy - before.balancedAccuracy };
  };
  const gains = bootstrap(pairs, ({ before }) => before.question, fitsOf).map(({ gain }) => gain);
  const alike = groupBy(rows, ({ label }) => label);
  const merit = ({ passed, label }: Graded): number => Number(passed === label) / (alike.get(label)?.length ?? 1);
  const byQuestion = [...groupBy(pairs, ({ before }) => before.question).values()];
  const p = signFlipTest(byQuestion.map((own) => sum(own.map(({ before, after }) => merit(after) - merit(before)))));
  return { ...fitsOf(pairs), interval: percentileInterval(gains) ?? [0, 0], p };
}

/** A resample that happens to hold one kind of label only counts as chance. */
function fitOf(rows: readonly LabelledVerdict[]): Fit {
  const counts = confusion(rows);
  return { balancedAccuracy: balancedAccuracy(counts) ?? 0.5, kappa: kappa(counts) ?? 0 };
}
