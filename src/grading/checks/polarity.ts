import type { Span } from "../../core/grade.ts";
import { groupBy } from "../../core/group-by.ts";
import { findMentions, type Reach } from "../alignment.ts";
import type { Comparison } from "../comparison.ts";
import type { Lexeme } from "../language/lexicon.ts";
import { type Clause, type Passage, spanOfTokens } from "../language/passage.ts";
import type { Term } from "../rubric.ts";
import { type Doubt, quote } from "./doubt.ts";

/** One clause of the reference, cut into what it is about and the words that have opposites. */
interface Stance {
  readonly clause: Clause;
  readonly subject: readonly Term[];
  readonly poles: readonly Lexeme[];
}

const IN_CLAUSE: Reach = [1, 0.3, 0, 0];

/** Does the answer say the opposite of a clause: "not" added or dropped, or "enable" for "disable"? */
export function checkPolarity(comparison: Comparison): Doubt[] {
  const doubts = comparison.rubric.items.flatMap(({ step, terms }) =>
    [...groupBy(terms, ({ clause }) => clause)].flatMap(([clause, own]) => {
      const poles = own.map(({ word }) => word).filter(({ opposite }) => opposite);
      const stance = { clause, poles, subject: own.filter(({ word }) => !word.opposite) };
      return (!clause.aside && couldDiffer(comparison, stance) && checkStance(comparison, stance, step.step)) || [];
    }),
  );
  return [...doubts, ...checkYesOrNo(comparison)];
}

function isNegated(clause: Clause | undefined): boolean {
  return clause !== undefined && clause.negatedFrom < clause.next;
}

/** A quick test that spares most clauses the search. */
function couldDiffer({ answer, hits }: Comparison, { clause, subject, poles }: Stance): boolean {
  return (
    isNegated(clause) ||
    poles.some(({ opposite }) => answer.places.has(opposite ?? "")) ||
    subject.some((term) => hits(term).length > 40 || hits(term).some(({ at }) => isNegated(answer.clauseOf[at])))
  );
}

function checkStance(comparison: Comparison, stance: Stance, step: number): Doubt | undefined {
  const { answer, rubric, padding } = comparison;
  const { clause, subject, poles } = stance;
  const mentions = findMentions(comparison, subject, ({ weight }) => weight, IN_CLAUSE).filter(
    (mention) => !mention.clause.aside,
  );
  const differing = mentions.filter((mention) => differs(answer, stance, mention.clause));
  const against = differing[asksForBoth(rubric.passage, stance) ? 1 : 0];
  const support = mentions.find((mention) => !differing.includes(mention))?.share ?? 0;
  if (!against || against.share <= support) return undefined;
  const keys = new Set(subject.map(({ word }) => word.key));
  const content = wordsOf(answer, against.clause).filter(({ weight, opposite }) => weight > 0 && !opposite);
  const precision = content.filter(({ key }) => keys.has(key)).length / Math.max(1, content.length);
  const signs = {
    overlap: against.share,
    margin: against.share - support,
    precision,
    echoed: Number(poles.some(({ key }) => says(answer, against.clause, key))),
    added: Number(!isNegated(clause)),
    stray: -padding * (1 - precision),
  };
  const span = spanOfTokens(answer, against.clause.first, against.clause.next);
  const expected = rubric.passage.text.slice(...spanOfTokens(rubric.passage, clause.first, clause.next));
  return {
    topic: "polarity",
    signs,
    claim: clause.sentence,
    finding: contradiction(step, expected, answer.text.slice(...span), span),
  };
}

function wordsOf({ tokens }: Passage, { first, next }: Clause): Lexeme[] {
  return tokens.slice(first, next).map(({ word }) => word);
}

function says(passage: Passage, clause: Clause, key: string | undefined): boolean {
  return wordsOf(passage, clause).some((word) => word.key === key);
}

/** An opposite word turns the meaning, and so does a negation. The two together turn it back. */
function differs(answer: Passage, { clause, poles }: Stance, given: Clause): boolean {
  const next = answer.clauses[given.index + 1];
  // "Late fees: none" denies across a colon.
  const deniedAfter =
    isNegated(clause) && next?.sentence === given.sentence && isNegated(next) && next.next - next.first < 3;
  const flipped = (isNegated(given) || deniedAfter) !== isNegated(clause);
  if (poles.some(({ key, opposite }) => says(answer, given, opposite) && !says(answer, given, key))) return !flipped;
  return flipped && (given.negative !== clause.negative || poles.some(({ key }) => says(answer, given, key)));
}

/** "Stop the service" is no denial of "start the service" when the reference asks for both. */
function asksForBoth(reference: Passage, { subject, poles }: Stance): boolean {
  const others = poles
    .flatMap(({ opposite }) => reference.places.get(opposite ?? "")?.slice(0, 20) ?? [])
    .flatMap((at) => reference.clauseOf[at] ?? []);
  return others.some((other) => subject.some(({ word }) => says(reference, other, word.key)));
}

export function contradiction(step: number, expected: string, found: string, span: Span): Doubt["finding"] {
  const message = `The answer says ${quote(found)}, against the reference's ${quote(expected)}.`;
  return { kind: "CONTRADICTION", message, step, expected, found, span };
}

const YES = /^(?:yes|ja|si|sim|oui|ya)$/;
const NO = /^(?:no|nein|nao|non|nee|tidak)$/;

/** The token of a "yes" or "no" that opens a sentence and stands alone. */
function replyIn({ clauses, tokens }: Passage): { at: number; yes: boolean } | undefined {
  for (const { first, next, index, sentence } of clauses) {
    const form = tokens[first]?.word.form ?? "";
    const alone = next === first + 1 || (index === 0 && form === "yes");
    if (alone && (YES.test(form) || NO.test(form)) && (index < 3 || clauses[index - 1]?.sentence !== sentence))
      return { at: first, yes: YES.test(form) };
  }
  return undefined;
}

function checkYesOrNo({ rubric, answer }: Comparison): Doubt[] {
  const wanted = replyIn(rubric.passage);
  const given = wanted?.at === 0 ? replyIn(answer) : undefined;
  if (!given || given.yes === wanted?.yes) return [];
  const span = spanOfTokens(answer, given.at, given.at + 1);
  const finding = contradiction(
    1,
    rubric.passage.text.slice(...spanOfTokens(rubric.passage, 0, 1)),
    answer.text.slice(...span),
    span,
  );
  return [{ topic: "polarity", signs: { overlap: 1, margin: 1, precision: 1, added: 1 }, finding }];
}
