import type { Placement } from "../alignment.ts";
import type { Comparison } from "../comparison.ts";
import { type Passage, spanOfTokens, tokensIn } from "../language/passage.ts";
import { bestNear } from "../matching.ts";
import type { Term } from "../rubric.ts";
import { type Doubt, mismatch } from "./doubt.ts";

/** The tokens on each side of a word that have to be unchanged. */
const FRAME = [-2, -1, 1, 2];

/** Is an ordinary word exchanged in a phrase that is otherwise copied, as in "hold the volume button" for "power"? */
export function checkSubstitutions(comparison: Comparison, placements: readonly Placement[]): Doubt[] {
  const { answer, rubric, question, hits, copied } = comparison;
  return placements.flatMap(({ item, mentions: [best] }) => {
    if (!best) return [];
    const [first, next] = tokensIn(answer, answer.sentences[best.clause.sentence] ?? [0, 0]);
    return item.terms.flatMap((term): Doubt | [] => {
      if (term.weight < 1 || !term.leading || term.clause.aside) return [];
      if (bestNear(hits(term), first, (at) => Number(at >= first && at < next)) > 0) return [];
      const at = standIn(rubric.passage, term, answer, first, next);
      if (at === undefined || item.facts.some((fact) => term.at >= fact.first && term.at < fact.next)) return [];
      const expected = rubric.passage.text.slice(...spanOfTokens(rubric.passage, term.at, term.at + 1));
      const signs = {
        copied,
        portion: 1 / item.terms.length,
        unasked: Number(!question.places.has(term.word.key)),
        verb: -Number(term.word.verb),
        padding: -comparison.padding,
      };
      const finding = mismatch(item.step.step, expected, answer.text, spanOfTokens(answer, at, at + 1));
      return { topic: "substitution", signs, claim: term.clause.sentence, finding };
    });
  });
}

/** The token of the answer that has the term's frame around it, and is a word of its own. */
function standIn(reference: Passage, term: Term, answer: Passage, first: number, next: number): number | undefined {
  for (let at = first; at < next; at++) {
    const word = answer.tokens[at]?.word;
    if (!word || word.weight < 1 || word.key === term.word.opposite) continue;
    if (FRAME.every((offset) => neighbour(reference, term.at, offset) === neighbour(answer, at, offset))) return at;
  }
  return undefined;
}

/** The word some tokens away, if it is in the same clause. */
function neighbour({ tokens, clauseOf }: Passage, at: number, offset: number): string | undefined {
  return clauseOf[at + offset] === clauseOf[at] ? tokens[at + offset]?.word.form : undefined;
}
