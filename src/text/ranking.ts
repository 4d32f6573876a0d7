import { words } from "./words.ts";

/** Gives the closeness of some texts, each with its weight, to every document: a cosine from 0 to 1. */
export type Ranker = (...query: readonly (readonly [text: string, weight: number])[]) => Float64Array;

/** Words and pairs of words. Pairs tell apart procedures that use the same vocabulary. */
function termCounts(text: string): Map<string, number> {
  const counts = new Map<string, number>();
  const list = words(text);
  for (const term of [...list, ...list.slice(1).map((word, at) => `${list[at]} ${word}`)]) {
    counts.set(term, (counts.get(term) ?? 0) + 1);
  }
  return counts;
}

/** A TF-IDF index. A query costs only the postings of its own terms, however many documents there are. */
export function createRanker(documents: readonly string[]): Ranker {
  const counted = documents.map(termCounts);
  const spread = new Map<string, number>();
  for (const counts of counted) for (const term of counts.keys()) spread.set(term, (spread.get(term) ?? 0) + 1);

  const unitVector = (counts: ReadonlyMap<string, number>): (readonly [string, number])[] => {
    const weights = [...counts].map(([term, count]) => {
      const rarity = Math.log(1 + documents.length / (spread.get(term) ?? 1));
      return [term, (1 + Math.log(count)) * rarity] as const;
    });
    const length = Math.sqrt(weights.reduce((sum, [, weight]) => sum + weight ** 2, 0));
    return weights.map(([term, weight]) => [term, weight / length]);
  };

  const postings = new Map<string, { readonly document: number; readonly weight: number }[]>();
  for (const [document, counts] of counted.entries()) {
    for (const [term, weight] of unitVector(counts)) {
      postings.get(term)?.push({ document, weight }) ?? postings.set(term, [{ document, weight }]);
    }
  }

  return (...query) => {
    const closeness = new Float64Array(documents.length);
    for (const [text, share] of query) {
      for (const [term, asked] of unitVector(termCounts(text))) {
        for (const { document, weight } of postings.get(term) ?? []) {
          closeness[document] = (closeness[document] ?? 0) + share * asked * weight;
        }
      }
    }
    return closeness;
  };
}
