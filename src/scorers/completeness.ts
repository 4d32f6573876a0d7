import type { Scorer } from "../core/scorer.ts";
import { words } from "../text/words.ts";
import { best, textScorer } from "./text-scorer.ts";

/** Full marks from three quarters of the reference's length to three times it, plus room for a greeting and context. */
function lengthFit(said: number, expected: number): number {
  if (said === 0) return 0;
  return Math.min(1, said / (0.75 * expected), (3 * expected + 100) / said);
}

export const completenessScorer: Scorer = textScorer("completeness", "1", ({ answer, references }) => {
  const said = words(answer).length;
  const lengths = references.map((reference) => words(reference).length);
  const fits = lengths.map((length) => lengthFit(said, length));
  const completeness = best(fits);
  return {
    values: { completeness },
    comment: `Words: ${said} in the answer, ${lengths[fits.indexOf(completeness)]} in the reference.`,
  };
});
