import { distinctiveness, LOOSE, type Placement, shareNear, TIGHT } from "../alignment.ts";
import type { Comparison } from "../matching.ts";
import type { Term } from "../rubric.ts";
import { type Doubt, quote } from "./doubt.ts";

/** Is each step there? */
export function checkPresence(comparison: Comparison, placements: readonly Placement[]): Doubt[] {
  const { answer, question, hits } = comparison;
  const novelty = (term: Term): number => (question.places.has(term.word.key) ? 0.2 : 1);
  const claims = new Map<number, number>();
  for (const { mentions } of placements)
    for (const { clause, share } of mentions) claims.set(clause.index, Math.max(share, claims.get(clause.index) ?? 0));
  const rows = placements.map(({ item, mentions }) => {
    const near = (weigh: (term: Term) => number, reach = LOOSE): number =>
      Math.max(0, ...mentions.slice(0, 3).map(({ clause }) => shareNear(comparison, item.terms, weigh, clause, reach)));
    let pairs = 0,
      kept = 0;
    for (const [index, term] of item.terms.entries()) {
      const next = item.terms[index + 1];
      if (!next || next.clause !== term.clause) continue;
      pairs += next.weight;
      const later = hits(next);
      if (
        hits(term)
          .slice(0, 20)
          .some((a) => later.slice(0, 20).some((b) => b.at > a.at && b.at - a.at <= next.at - term.at + 1))
      )
        kept += next.weight;
    }
    const verb = item.terms[0];
    return {
      plain: 1 - near((t) => t.weight),
      anywhere: 1 - near((t) => t.weight, [1, 1, 1, 1]),
      novel: 1 - near((t) => t.weight * novelty(t)),
      distinct: 1 - near(distinctiveness),
      both: 1 - near((t) => distinctiveness(t) * novelty(t)),
      sentence: 1 - near((t) => distinctiveness(t) * novelty(t), [1, 1, 0.3, 0]),
      tight: 1 - near(distinctiveness, TIGHT),
      lead: 1 - near((t) => (t.leading ? t.weight : 0)),
      pairs: pairs > 0 ? 1 - kept / pairs : 1 - near((t) => t.weight),
      taken: 1 - Math.max(0, ...mentions.map(({ clause, share }) => share / (claims.get(clause.index) || 1))),
      verb: verb && hits(verb).length === 0 ? verb.weight : 0,
      size: Math.log(1 + item.terms.reduce((s, t) => s + t.weight, 0)) / 3,
      facts: item.facts.length > 0 ? 1 : 0,
      ordered: item.step.ordered ? 1 : 0,
      steps: Math.log(placements.length),
      cond: item.terms[0]?.clause.aside ? 1 : 0,
      len: Math.log(1 + answer.tokens.length / comparison.rubric.passage.tokens.length) / 3,
    };
  });
  const total = rows.reduce((s, r) => s + r.distinct, 0);
  return placements.flatMap(({ item: { step, terms }, mentions }, index) => {
    const signs = rows[index];
    if (!signs || terms.length === 0) return [];
    const others = rows.length > 1 ? (total - signs.distinct) / (rows.length - 1) : signs.distinct;
    const span = answer.sentences[mentions[0]?.clause.sentence ?? 0] ?? [0, 0];
    return {
      topic: "step",
      signs: { ...signs, others, standout: Math.max(0, signs.distinct - others) },
      finding: {
        kind: "STEP_MISSING",
        message: `The answer leaves out ${quote(step.text)}.`,
        step: step.step,
        expected: step.text,
        span,
      },
    };
  });
}
