import type { Doubt, Signs, Topic } from "./checks/doubt.ts";

/** For each topic, a logistic model of whether an expert would reject the answer over one doubt. */
export type Weights = Readonly<Partial<Record<Topic | "impression", Signs>>>;

/** Doubts about one answer mostly share a cause, so each counts for this much of the one before it. */
export const DISCOUNT = 0.5;

export interface Doubts {
  readonly doubts: readonly Pick<Doubt, "topic" | "signs" | "atLeast">[];
  readonly impression: Signs;
  readonly clarity: number;
}

/** For each doubt, the chance that it is a fault. */
export function chancesOf({ doubts, impression, clarity }: Doubts, weights: Weights): number[] {
  const offset = weighed(impression, weights.impression ?? {});
  return doubts.map(({ topic, signs, atLeast = 0 }) => {
    const model = weights[topic];
    if (!model) return 0;
    const logOdds = offset + clarity * ((model.bias ?? 0) + weighed(signs, model));
    return Math.max(atLeast, 1 / (1 + Math.exp(-logOdds)));
  });
}

function weighed(signs: Signs, model: Signs): number {
  let total = 0;
  for (const name in signs) total += (model[name] ?? 0) * (signs[name] ?? 0);
  return total;
}

/** How likely an expert is to accept an answer, given the chance that each doubt is a fault. */
export function acceptance(chances: readonly number[]): number {
  return chances
    .toSorted((a, b) => b - a)
    .reduce((score, chance, rank) => score * (1 - chance) ** (DISCOUNT ** rank), 1);
}
