import { type Lexeme, lexemeOf } from "./language/lexicon.ts";
import { lowerBound, type Passage } from "./language/passage.ts";
import { agreement, type Quantity } from "./language/quantities.ts";
import type { Term } from "./rubric.ts";

/** A token of the answer that says what a term says. */
export interface Hit {
  readonly at: number;
  /** 1 for the same word or amount, less for a near one. */
  readonly likeness: number;
}

/** A term's hits, in the answer's order. */
export type Matcher = (term: Term) => readonly Hit[];

const INFLECTED = 0.9;

/** Past this many numbers in an answer, only equal ones are compared, which keeps the work linear. */
const MANY_QUANTITIES = 200;

/** Matches words by their stems and quantities by their values. Each term is looked up once. */
export function matchTerms(answer: Passage): Matcher {
  const byTerm: (readonly Hit[])[] = [];
  const byWord = new Map<string, readonly Hit[]>();
  function find({ word, quantity }: Term): readonly Hit[] {
    const key = quantity
      ? `${word.form} ${quantity.value} ${quantity.unit?.size} ${quantity.label} ${quantity.embedded}`
      : word.form;
    const hits = byWord.get(key) ?? (quantity ? quantityHits(answer, quantity) : wordHits(answer, word));
    byWord.set(key, hits);
    return hits;
  }
  return (term) => {
    byTerm[term.at] ??= find(term);
    return byTerm[term.at] ?? [];
  };
}

function wordHits({ places, tokens }: Passage, { key, form }: Lexeme): Hit[] {
  // "Connect again" says "reconnect".
  const repeats = form.startsWith("re") && form.length > 5 && (places.has("again") || places.has("back"));
  const found = places.get(key) ?? (repeats ? places.get(lexemeOf(form.slice(2)).key) : undefined);
  return (found ?? []).map((at) => ({ at, likeness: tokens[at]?.word.form === form ? 1 : INFLECTED }));
}

function quantityHits(answer: Passage, wanted: Quantity): Hit[] {
  const candidates =
    answer.quantities.length < MANY_QUANTITIES
      ? answer.quantities
      : (answer.places.get(wanted.digits) ?? []).flatMap((at) => quantityAt(answer, at) ?? []);
  return candidates
    .map((given) => ({ at: given.at, likeness: agreement(wanted, given) }))
    .filter(({ likeness }) => likeness > 0);
}

export function quantityAt({ quantities }: Passage, at: number): Quantity | undefined {
  const quantity = quantities[lowerBound(quantities, at, (each) => each.at)];
  return quantity?.at === at ? quantity : undefined;
}

/** The best that a term's hits around a token are worth, given the worth of each place. */
export function bestNear(hits: readonly Hit[], at: number, worth: (at: number) => number): number {
  const middle = hits.length < 6 ? 3 : lowerBound(hits, at, (hit) => hit.at);
  let best = 0;
  for (let index = Math.max(0, middle - 3); index < middle + 3; index++) {
    const hit = hits[index];
    if (!hit) break;
    best = Math.max(best, hit.likeness * worth(hit.at));
  }
  return best;
}

/** At most `count` hits, from around a token. */
export function hitsAround(hits: readonly Hit[], at: number, count: number): readonly Hit[] {
  if (hits.length <= count) return hits;
  const from = Math.max(0, lowerBound(hits, at, (hit) => hit.at) - count / 2);
  return hits.slice(from, from + count);
}
