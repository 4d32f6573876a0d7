import type { Comparison } from "../comparison.ts";
import type { Passage } from "../language/passage.ts";
import { bestNear } from "../matching.ts";
import type { Fact, Item } from "../rubric.ts";

const RADIUS = 10;

/** How closely a token is tied to a run of tokens: most when next to it in the same clause. */
export function tie({ clauseOf }: Passage, at: number, first: number, next: number): number {
  if (at >= first && at < next) return 0;
  const [here, there] = [clauseOf[at], clauseOf[at < first ? first : next - 1]];
  if (here?.sentence !== there?.sentence) return 0;
  return (here === there ? 1 : 0.4) / (1 + (at < first ? first - 1 - at : at - next) / 3);
}

/** From 0 to 1: how far the words around some tokens of the answer are the words around a fact in the reference. */
export function contextFit(
  { rubric, answer, hits }: Comparison,
  item: Item,
  fact: Fact,
  first: number,
  next: number,
): number {
  const { first: from, next: to } = fact;
  let [found, total] = [0, 0.2];
  for (const term of item.terms) {
    if (term.at < from - RADIUS || term.at > to + RADIUS || term.quantity) continue;
    const weight = term.word.weight * tie(rubric.passage, term.at, from, to);
    if (weight === 0) continue;
    total += weight * weight;
    found +=
      weight *
      Math.min(
        weight,
        bestNear(hits(term), first, (at) => tie(answer, at, first, next)),
      );
  }
  return found / total;
}
