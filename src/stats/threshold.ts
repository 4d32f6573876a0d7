import { seededRandom, shuffled } from "./random.ts";
import { type LabelledScore, rocCurve, scoreLevels } from "./ranking.ts";

const FOLDS = 5;

/**
 * The cut with the best balanced accuracy, halfway between the scores on either side of it.
 * Null when the labels are all alike, or no cut beats a coin.
 */
export function bestThreshold(rows: readonly LabelledScore[]): number | null {
  const curve = rocCurve(scoreLevels(rows));
  let best: { merit: number; threshold: number | null } = { merit: 0, threshold: null };
  for (const [index, { threshold, truePositiveRate, falsePositiveRate }] of curve.entries()) {
    const merit = truePositiveRate - falsePositiveRate;
    const below = curve[index + 1];
    if (below && merit > best.merit) best = { merit, threshold: (threshold + below.threshold) / 2 };
  }
  return best.threshold;
}

/** For each question, the best threshold on the folds that do not hold it: five-fold cross-validation by question. */
export function heldOutThresholds(
  rows: readonly (LabelledScore & { readonly question: string })[],
): Map<string, number | null> {
  const questions = shuffled([...new Set(rows.map(({ question }) => question))].sort(), seededRandom(1));
  const folds = new Map(questions.map((question, index) => [question, index % FOLDS]));
  const thresholds = Array.from({ length: FOLDS }, (_, fold) =>
    bestThreshold(rows.filter(({ question }) => folds.get(question) !== fold)),
  );
  return new Map([...folds].map(([question, fold]) => [question, thresholds[fold] ?? null]));
}
