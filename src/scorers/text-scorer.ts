import type { Measurement, Scorer, ScorerInput } from "../core/scorer.ts";

/** A scorer that needs nothing but the texts. */
export function textScorer(name: string, version: string, measure: (input: ScorerInput) => Measurement): Scorer {
  return { signature: { name, version }, score: async (input) => ({ status: "scored", value: measure(input) }) };
}

/** The highest of some scores from 0 to 1. */
export function best(scores: readonly number[]): number {
  return scores.reduce((a, b) => Math.max(a, b), 0);
}
