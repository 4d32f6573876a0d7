import type { Scorer } from "../core/scorer.ts";
import { commonSubsequence, pairTokens, sharedNgrams } from "../text/overlap.ts";
import { words } from "../text/words.ts";
import { fMeasure } from "./f1.ts";
import { best, textScorer } from "./text-scorer.ts";

export type Rouge = Readonly<Record<"rouge1" | "rouge2" | "rougeL", number>>;

function rougeOfWords(answer: readonly string[], reference: readonly string[]): Rouge {
  const pair = pairTokens(answer, reference);
  const [unigrams = 0, bigrams = 0] = sharedNgrams(pair, 2);
  const sizes = answer.length + reference.length;
  return {
    rouge1: fMeasure(unigrams, sizes),
    rouge2: fMeasure(bigrams, sizes - 2),
    rougeL: fMeasure(commonSubsequence(pair), sizes),
  };
}

/** ROUGE F-measures from 0 to 1, without stemming. */
export function rouge(answer: string, reference: string): Rouge {
  return rougeOfWords(words(answer), words(reference));
}

export const rougeScorer: Scorer = textScorer("rouge", "1", ({ answer, references }) => {
  const said = words(answer);
  const all = references.map((reference) => rougeOfWords(said, words(reference)));
  const top = (kind: keyof Rouge): number => best(all.map((scores) => scores[kind]));
  return { values: { rouge: top("rougeL"), rouge1: top("rouge1"), rouge2: top("rouge2"), rougeL: top("rougeL") } };
});
