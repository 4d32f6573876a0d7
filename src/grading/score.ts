import type { Doubt, Topic } from "./checks/doubt.ts";

/** For each topic, a logistic model of whether an expert would reject the answer over one doubt. */
export type Weights = Readonly<Partial<Record<Topic, Readonly<Record<string, number>>>>>;

/** Doubts about one answer mostly share a cause, so each counts for this much of the one before it. */
export const DISCOUNT = 0.5;

export function chanceOf({ topic, signs }: Pick<Doubt, "topic" | "signs">, weights: Weights): number {
  const model = weights[topic];
  if (!model) return 0;
  let logit = model.bias ?? 0;
  for (const name in signs) logit += (model[name] ?? 0) * (signs[name] ?? 0);
  return 1 / (1 + Math.exp(-logit));
}

/** How likely an expert is to accept an answer, given the chance that each doubt is a fault. */
export function acceptance(chances: readonly number[]): number {
  return chances
    .toSorted((a, b) => b - a)
    .reduce((score, chance, rank) => score * (1 - chance) ** (DISCOUNT ** rank), 1);
}
