import type { Scorer } from "../core/scorer.ts";
import { pairTokens, sharedNgrams } from "../text/overlap.ts";
import { words } from "../text/words.ts";
import { best, textScorer } from "./text-scorer.ts";

/** The harmonic mean of precision and recall, from what two texts share and their two sizes added up. */
export function fMeasure(shared: number, sizes: number): number {
  return shared === 0 ? 0 : (2 * shared) / sizes;
}

function f1OfWords(answer: readonly string[], reference: readonly string[]): number {
  const [shared = 0] = sharedNgrams(pairTokens(answer, reference), 1);
  return fMeasure(shared, answer.length + reference.length);
}

/** Word-overlap F1 from 0 to 1, whatever the order, case and punctuation. */
export function f1(answer: string, reference: string): number {
  return f1OfWords(words(answer), words(reference));
}

export const f1Scorer: Scorer = textScorer("f1", "1", ({ answer, references }) => {
  const said = words(answer);
  return { values: { f1: best(references.map((reference) => f1OfWords(said, words(reference)))) } };
});
