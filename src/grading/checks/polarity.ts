import { findMentions, type Mention } from "../alignment.ts";
import type { Comparison } from "../comparison.ts";
import { type Clause, type Passage, spanOfTokens } from "../language/passage.ts";
import type { Item, Term } from "../rubric.ts";
import { type Doubt, quote } from "./doubt.ts";

/** Does the answer say the opposite of a clause: "not" added or dropped, or "enable" for "disable"? */
export function checkPolarity(comparison: Comparison): Doubt[] {
  const doubts = comparison.rubric.items.flatMap((item) => {
    const byClause = new Map<Clause, Term[]>();
    for (const term of item.terms) byClause.set(term.clause, [...(byClause.get(term.clause) ?? []), term]);
    return [...byClause].flatMap(([clause, terms]) =>
      clause.aside ? [] : (checkClause(comparison, item, clause, terms) ?? []),
    );
  });
  return [...doubts, ...checkYesOrNo(comparison)];
}

function checkClause(
  comparison: Comparison,
  { step }: Item,
  clause: Clause,
  terms: readonly Term[],
): Doubt | undefined {
  const { answer, rubric } = comparison;
  const subject = terms.filter(({ word }) => !word.opposite);
  const poles = terms.filter(({ word }) => word.opposite).map(({ word }) => word);
  const mentions = findMentions(comparison, subject, ({ weight }) => weight, [1, 0.3, 0, 0]).filter(
    (mention) => !mention.clause.aside,
  );
  const has = ({ clause: { first, next } }: Mention, key: string | undefined): boolean =>
    answer.tokens.slice(first, next).some(({ word }) => word.key === key);
  const opposed = (mention: Mention): boolean =>
    poles.some((pole) => has(mention, pole.opposite) && !has(mention, pole.key));
  const echoed = (mention: Mention): boolean => poles.some((pole) => has(mention, pole.key));
  const negated = (each: Clause): boolean => each.negatedFrom < each.next;
  // "Late fees: none" denies across a colon.
  const deniedInAnswer = (each: Clause): boolean => {
    const next = answer.clauses[each.index + 1];
    return (
      negated(each) ||
      (negated(clause) && next?.sentence === each.sentence && negated(next) && next.next - next.first < 3)
    );
  };
  const differs = (mention: Mention): boolean => {
    const flipped = deniedInAnswer(mention.clause) !== negated(clause);
    if (opposed(mention)) return !flipped;
    return flipped && (echoed(mention) || mention.clause.negative !== clause.negative);
  };
  // "Stop the service" is no denial of "start the service" when the reference asks for both.
  const askedToo = poles.some(({ opposite }) =>
    rubric.passage.places.get(opposite ?? "")?.some((at) => sharesSubject(rubric.passage, at, subject)),
  );
  const against = mentions.filter(differs)[askedToo ? 1 : 0];
  const support = mentions.find((mention) => !differs(mention))?.share ?? 0;
  if (!against || against.share <= support) return undefined;
  const span = spanOfTokens(answer, against.clause.first, against.clause.next);
  const found = answer.text.slice(...span);
  const expected = rubric.passage.text.slice(...spanOfTokens(rubric.passage, clause.first, clause.next));
  const keys = new Set(terms.map(({ word }) => word.key));
  const content = answer.tokens
    .slice(against.clause.first, against.clause.next)
    .filter(({ word }) => word.weight > 0 && !word.opposite);
  const precision = content.filter(({ word }) => keys.has(word.key)).length / Math.max(1, content.length);
  const signs = {
    overlap: against.share,
    margin: against.share - support,
    echoed: echoed(against) ? 1 : 0,
    precision,
    size: Math.min(1, subject.length / 4),
    added: negated(clause) ? 0 : 1,
    stray: -comparison.padding * (1 - precision),
  };
  return { topic: "polarity", signs, claim: clause.sentence, finding: contradiction(step.step, expected, found, span) };
}

function sharesSubject({ clauseOf, places }: Passage, at: number, subject: readonly Term[]): boolean {
  return subject.some(({ word }) =>
    places
      .get(word.key)
      ?.slice(0, 20)
      .some((other) => clauseOf[other] === clauseOf[at]),
  );
}

export function contradiction(
  step: number,
  expected: string,
  found: string,
  span: readonly [number, number],
): Doubt["finding"] {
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
  return [{ topic: "polarity", signs: { overlap: 1, margin: 1, precision: 1, size: 1, added: 1 }, finding }];
}
