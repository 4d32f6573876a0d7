import type { Span } from "../core/grade.ts";
import type { Comparison } from "./comparison.ts";
import type { Clause, Passage } from "./language/passage.ts";
import { bestNear } from "./matching.ts";
import type { Item, Term } from "./rubric.ts";

/** A clause of the answer where a step may be, and the share of the step's words in and around it. */
export interface Mention {
  readonly clause: Clause;
  readonly share: number;
}

/** Where the answer gives a step. */
export interface Placement {
  readonly item: Item;
  /** The best first. */
  readonly mentions: readonly Mention[];
  /** From 0 to 1: how much better other steps fit every clause where this one might be. */
  readonly taken: number;
}

const MOST_CANDIDATES = 8;

export function placeSteps(comparison: Comparison): Placement[] {
  const found = comparison.rubric.items.map((item) => ({
    item,
    mentions: findMentions(comparison, item.terms, distinctiveness),
  }));
  const bids = new Map<Clause, number>();
  for (const { mentions } of found)
    for (const { clause, share } of mentions) bids.set(clause, Math.max(share, bids.get(clause) ?? 0));
  return found.map(({ item, mentions }) => ({
    item,
    mentions,
    taken: 1 - Math.max(0, ...mentions.map(({ clause, share }) => share / (bids.get(clause) || 1))),
  }));
}

/** The sentence of the answer that comes closest to a step. */
export function whereIs({ answer, refusals }: Comparison, { mentions }: Placement): Span {
  return answer.sentences[mentions[0]?.clause.sentence ?? 0] ?? refusals[0] ?? [0, answer.text.length];
}

/** Words that other steps use too, or that only explain, say little about where this step is. */
export function distinctiveness({ weight, spread, leading, clause }: Term): number {
  return (weight / spread) * (leading && !clause.aside ? 1 : 0.2);
}

export function findMentions(
  comparison: Comparison,
  terms: readonly Term[],
  weigh: (term: Term) => number,
  reach = TIGHT,
): Mention[] {
  const { answer, hits } = comparison;
  const votes = new Map<Clause, number>();
  for (const term of terms) {
    const found = hits(term);
    for (const { at, likeness } of found.length > 40 ? found.slice(0, 40) : found) {
      const clause = answer.clauseOf[at];
      if (clause) votes.set(clause, (votes.get(clause) ?? 0) + (likeness * weigh(term)) / Math.sqrt(found.length));
    }
  }
  return [...votes]
    .sort((a, b) => b[1] - a[1])
    .slice(0, MOST_CANDIDATES)
    .map(([clause]) => ({ clause, share: shareNear(comparison, terms, weigh, clause, reach) }))
    .sort((a, b) => b.share - a.share);
}

/** What a word counts for in the same clause, the same sentence, the sentences next to it, and farther off. */
export type Reach = readonly [clause: number, sentence: number, neighbour: number, elsewhere: number];

const TIGHT: Reach = [1, 0.6, 0.25, 0];

/** The weighted share of some terms that the answer has around a clause. */
export function shareNear(
  { answer, hits }: Comparison,
  terms: readonly Term[],
  weigh: (term: Term) => number,
  anchor: Clause,
  reach: Reach,
): number {
  const worth = (at: number): number => worthAt(answer, at, anchor, reach);
  let [found, total] = [0, 0];
  for (const term of terms) {
    const weight = weigh(term);
    total += weight;
    if (weight > 0) found += weight * bestNear(hits(term), anchor.first, worth);
  }
  return total > 0 ? found / total : 1;
}

function worthAt(answer: Passage, at: number, anchor: Clause, reach: Reach): number {
  const clause = answer.clauseOf[at];
  if (clause === anchor) return reach[0];
  const distance = Math.abs((clause?.sentence ?? 0) - anchor.sentence);
  return distance === 0 ? reach[1] : distance <= 2 ? reach[2] : reach[3];
}
