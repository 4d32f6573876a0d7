import type { Span } from "../../core/grade.ts";
import type { Placement } from "../alignment.ts";
import type { Comparison } from "../comparison.ts";
import { isRuledOut, spanOfTokens } from "../language/passage.ts";
import { hitsAround, quantityAt } from "../matching.ts";
import type { Fact, Term } from "../rubric.ts";

/** A place where the answer has a fact, or part of it. */
export interface Occurrence {
  /** Its tokens: the first, and one past the last. */
  readonly first: number;
  readonly next: number;
  readonly span: Span;
  readonly share: number;
}

export interface Sighting {
  readonly fact: Fact;
  readonly placement: Placement;
  /** The fullest first; among equals, the nearest to the step. */
  readonly occurrences: readonly Occurrence[];
}

const MOST_ANCHORS = 12;
/** How many tokens may come between the words of a name. */
const SLACK = 3;

export function searchFacts(comparison: Comparison, placements: readonly Placement[]): Sighting[] {
  return placements.flatMap((placement) =>
    placement.item.facts
      .filter(({ terms }) => terms.length > 0)
      .map((fact) => ({
        fact,
        placement,
        occurrences: findOccurrences(comparison, fact, placement.mentions[0]?.clause.first ?? 0),
      })),
  );
}

/** The answer has all of the fact, with nothing between its words. */
export function isVerbatim({ fact, occurrences }: Sighting): boolean {
  const enough = fact.terms.length === 1 ? 0.8 : 0.94;
  return occurrences.some(
    ({ share, first, next }) => share >= enough && (fact.terms.length === 1 || next - first <= fact.next - fact.first),
  );
}

function findOccurrences(comparison: Comparison, fact: Fact, home: number): Occurrence[] {
  const { hits } = comparison;
  const rarest = fact.terms.filter((term) => hits(term).length > 0).sort((a, b) => hits(a).length - hits(b).length);
  const occurrences: Occurrence[] = [];
  for (const anchor of rarest.slice(0, 2)) {
    for (const { at } of hitsAround(hits(anchor), home, MOST_ANCHORS)) {
      if (!occurrences.some(({ first, next, share }) => share === 1 && at >= first && at < next)) {
        occurrences.push(occurrenceAt(comparison, fact, at - anchor.at));
      }
    }
  }
  const isAsWritten = ({ span }: Occurrence): boolean => comparison.answer.text.slice(...span) === fact.text;
  return occurrences.sort(
    (a, b) =>
      b.share - a.share ||
      Number(isAsWritten(b)) - Number(isAsWritten(a)) ||
      Math.abs(a.first - home) - Math.abs(b.first - home),
  );
}

/** The fact as it appears in the answer, `shift` tokens from its place in the reference. */
function occurrenceAt(comparison: Comparison, fact: Fact, shift: number): Occurrence {
  const { answer, hits } = comparison;
  let [found, first, next] = [0, Number.POSITIVE_INFINITY, 0];
  for (const term of fact.terms) {
    const expected = term.at + shift;
    let [best, place] = [0, -1];
    for (const { at, likeness } of hitsAround(hits(term), expected, 4)) {
      const distance = Math.abs(at - expected);
      const worth = distance > SLACK + fact.terms.length ? 0 : likeness * fidelity(comparison, fact, term, at);
      if (worth > best || (worth === best && distance < Math.abs(place - expected))) [best, place] = [worth, at];
    }
    if (best === 0) continue;
    found += best;
    first = Math.min(first, place);
    next = Math.max(next, quantityAt(answer, place)?.next ?? place + 1);
  }
  if (found === 0) return { first: 0, next: 0, span: [0, 0], share: 0 };
  const [start, end] = spanOfTokens(answer, first, next);
  return { first, next, span: [quantityAt(answer, first)?.span[0] ?? start, end], share: found / fact.terms.length };
}

/** A value that the answer warns against is not given, and a synonym will not do inside a command. */
function fidelity({ answer, rubric }: Comparison, fact: Fact, term: Term, at: number): number {
  if (term.quantity && isRuledOut(answer, at) && !term.clause.negative) return 0.3;
  const exact = fact.kind === "literal" || term.word.shape === "camel" || rubric.passage.tokens[term.at]?.glued;
  return exact && !term.quantity && answer.tokens[at]?.word.form !== term.word.form ? 0.4 : 1;
}
