import { sum } from "./descriptive.ts";

/** A method's score for an answer, and whether a person accepted that answer. */
export interface LabelledScore {
  readonly score: number;
  readonly label: boolean;
}

/** How many accepted and rejected answers have one score. */
export interface Level {
  readonly score: number;
  readonly accepted: number;
  readonly rejected: number;
}

/** Rows counted by score, lowest first. Every statistic here reads this table, so the rows are sorted only once. */
export function scoreLevels(rows: readonly LabelledScore[]): Level[] {
  const levels: { score: number; accepted: number; rejected: number }[] = [];
  let level: (typeof levels)[number] | undefined;
  for (const { score, label } of rows.toSorted((a, b) => a.score - b.score)) {
    if (level?.score !== score) {
      level = { score, accepted: 0, rejected: 0 };
      levels.push(level);
    }
    if (label) level.accepted++;
    else level.rejected++;
  }
  return levels;
}

/** The chance that an accepted answer outscores a rejected one, a tie counting half. Null unless both kinds occur. */
export function auc(levels: readonly Level[]): number | null {
  let wins = 0;
  let accepted = 0;
  let rejected = 0;
  for (const level of levels) {
    wins += level.accepted * (rejected + level.rejected / 2);
    accepted += level.accepted;
    rejected += level.rejected;
  }
  return accepted * rejected === 0 ? null : wins / (accepted * rejected);
}

/** Of score and label. Null when either never varies. */
export function pearson(levels: readonly Level[]): number | null {
  let accepted = 0;
  let count = 0;
  let total = 0;
  for (const level of levels) {
    accepted += level.accepted;
    count += level.accepted + level.rejected;
    total += level.score * (level.accepted + level.rejected);
  }
  if (levels.length < 2 || accepted === 0 || accepted === count) return null;
  let covariation = 0;
  let variation = 0;
  for (const level of levels) {
    const deviation = level.score - total / count;
    covariation += deviation * level.accepted;
    variation += deviation ** 2 * (level.accepted + level.rejected);
  }
  return covariation / Math.sqrt(variation * accepted * (1 - accepted / count));
}

/** Pearson's correlation of the ranks, with tied scores sharing their mean rank. */
export function spearman(levels: readonly Level[]): number | null {
  let below = 0;
  return pearson(
    levels.map(({ accepted, rejected }) => {
      below += accepted + rejected;
      return { score: below - (accepted + rejected) / 2, accepted, rejected };
    }),
  );
}

/** Passing every score from `threshold` up passes these shares of the rejected and the accepted answers. */
export interface RocPoint {
  readonly threshold: number;
  readonly falsePositiveRate: number;
  readonly truePositiveRate: number;
}

/** From the strictest threshold to the laxest. Empty unless both labels occur. */
export function rocCurve(levels: readonly Level[]): RocPoint[] {
  const accepted = sum(levels.map((level) => level.accepted));
  const rejected = sum(levels.map((level) => level.rejected));
  if (accepted * rejected === 0) return [];
  let hits = 0;
  let misses = 0;
  return levels.toReversed().map((level) => {
    hits += level.accepted;
    misses += level.rejected;
    return { threshold: level.score, falsePositiveRate: misses / rejected, truePositiveRate: hits / accepted };
  });
}
