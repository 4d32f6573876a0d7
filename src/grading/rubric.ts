import { splitSentences } from "../text/sentences.ts";
import { buildChecklist, type Checklist, type KeyFact, type Step } from "./checklist.ts";
import { findFacts } from "./key-facts.ts";
import type { Lexeme } from "./language/lexicon.ts";
import { LINE_MARKER } from "./language/list-markers.ts";
import { type Clause, lowerBound, type Passage, readPassage, tokensIn } from "./language/passage.ts";
import type { Quantity } from "./language/quantities.ts";
import { memoize } from "./memo.ts";
import { declining } from "./refusal.ts";

/** A word or quantity of the reference that says something. */
export interface Term {
  /** Its token in the reference. */
  readonly at: number;
  readonly word: Lexeme;
  readonly quantity: Quantity | undefined;
  readonly clause: Clause;
  /** The parts of a long path share the weight of a few words. */
  readonly weight: number;
  /** How many steps use it. */
  readonly spread: number;
  /** It is in its step's first sentence. Later sentences mostly explain. */
  readonly leading: boolean;
}

export interface Fact extends KeyFact {
  /** Its tokens in the reference: the first, and one past the last. */
  readonly first: number;
  readonly next: number;
  readonly terms: readonly Term[];
  /** The checklist shows it. Values outside a reference's bold marks are checked all the same. */
  readonly listed: boolean;
  /** It is or holds a path, command or identifier. */
  readonly literal: boolean;
}

export interface Item {
  readonly step: Step;
  readonly terms: readonly Term[];
  readonly facts: readonly Fact[];
}

/** A checklist prepared for matching, once for all the answers that are held against it. */
export interface Rubric {
  readonly checklist: Checklist;
  readonly passage: Passage;
  readonly items: readonly Item[];
  /** Every word of it, however slight. */
  readonly forms: ReadonlySet<string>;
  /** It tells the reader what to do, and does not just state facts. */
  readonly instructs: boolean;
  /** The reference itself declines to answer, so an answer may too. */
  readonly declines: boolean;
}

const LITERAL = /[\\/_=]|\w\.[a-z]|[a-z][A-Z]|[A-Za-z]\d/;

export const buildRubric: (reference: string) => Rubric = memoize((reference) => {
  const checklist = buildChecklist(reference);
  const sentences = checklist.steps
    .toSorted((a, b) => a.span[0] - b.span[0])
    .flatMap(({ text, span: [from] }) =>
      splitSentences(text).map(([start, end]) => [from + start, from + end] as const),
    );
  const passage = readPassage(reference, sentences);
  const quantities = new Map(passage.quantities.map((quantity) => [quantity.at, quantity]));
  const drafts = checklist.steps.map((step) => ({ step, terms: termsOf(passage, step, quantities) }));
  const spread = new Map<string, number>();
  for (const { terms } of drafts) {
    for (const key of new Set(terms.map(({ word }) => word.key))) spread.set(key, (spread.get(key) ?? 0) + 1);
  }
  const items = drafts.map(({ step, terms: plain }) => {
    const terms = plain.map((term) => ({ ...term, spread: spread.get(term.word.key) ?? 1 }));
    return { step, terms, facts: factsOf(passage, step, terms) };
  });
  return {
    checklist,
    passage,
    items,
    instructs:
      checklist.ordered || LINE_MARKER.exec(reference)?.[2] !== undefined || passage.tokens[0]?.word.verb === true,
    forms: new Set(passage.tokens.map(({ word }) => word.form)),
    declines: splitSentences(reference).some((span) => declining(reference, span)),
  };
});

function termsOf(passage: Passage, step: Step, quantities: ReadonlyMap<number, Quantity>): Term[] {
  const [first, next] = tokensIn(passage, step.span);
  const terms: Term[] = [];
  let glued = 0;
  for (let at = first; at < next; at++) {
    const [token, clause, quantity] = [passage.tokens[at], passage.clauseOf[at], quantities.get(at)];
    glued = token?.glued ? glued + 1 : 0;
    // An opening "yes" can go unsaid; only its opposite is a fault.
    if (!token || !clause || token.word.weight === 0 || (at === 0 && token.word.form === "yes")) continue;
    const leading = clause.sentence === passage.clauseOf[first]?.sentence;
    terms.push({
      at,
      word: token.word,
      quantity,
      clause,
      weight: token.word.weight / (1 + glued / 2),
      spread: 1,
      leading,
    });
    if (quantity) at = quantity.next - 1;
  }
  return terms;
}

function factsOf(passage: Passage, step: Step, terms: readonly Term[]): Fact[] {
  const marked = step.facts.filter(({ kind }) => kind === "marked");
  const overlapsMark = ({ span }: KeyFact): boolean =>
    marked.some((mark) => span[0] < mark.span[1] && span[1] > mark.span[0]);
  const unmarked =
    step.facts.length > marked.length ? [] : findFacts(passage.text, step.span).filter((fact) => !overlapsMark(fact));
  return [...step.facts, ...unmarked].map((fact, index) => {
    const [first, next] = tokensIn(passage, fact.span);
    const inside = terms.slice(...[first, next].map((token) => lowerBound(terms, token, ({ at }) => at)));
    // V8 takes ten times as long over a spread that further fields follow.
    return { first, next, terms: inside, listed: index < step.facts.length, literal: LITERAL.test(fact.text), ...fact };
  });
}
