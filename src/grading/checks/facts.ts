import type { Comparison } from "../matching.ts";
import { type Doubt, quote } from "./doubt.ts";
import type { Sighting } from "./fact-search.ts";
import { findRival } from "./rivals.ts";

/** Is each key fact there, and if not, does something else stand in its place? */
export function checkFacts(comparison: Comparison, sightings: readonly Sighting[]): Doubt[] {
  const { answer, question, hits } = comparison;
  return sightings.flatMap((sighting): Doubt[] => {
    const { fact, placement, occurrences } = sighting;
    const share = occurrences[0]?.share ?? 0;
    if ((share >= 0.8 && fact.terms.length === 1) || share > 0.98) return [];
    const count = fact.terms.length;
    const signs = {
      absent: 1 - share,
      nowhere: fact.terms.filter((term) => hits(term).length === 0).length / count,
      marked: fact.kind === "marked" ? 1 : 0,
      unlisted: fact.listed ? 0 : 1,
      literal: /[\\/_=]|\w\.[a-z]|[a-z][A-Z]|[A-Za-z]\d/.test(fact.text) ? 1 : 0,
      quantity: fact.terms.some((term) => term.quantity && !term.quantity.embedded) ? 1 : 0,
      switch: fact.kind === "switch" ? 1 : 0,
      asked: fact.terms.filter((term) => question.places.has(term.word.key)).length / count,
      leading: fact.terms[0]?.leading ? 1 : 0,
      aside: fact.terms[0]?.clause.aside ? 1 : 0,
      portion: count / placement.item.terms.length,
      crowd: Math.log(sightings.length) / 3,
      place: placement.mentions[0]?.share ?? 0,
      ordered: placement.item.step.ordered ? 1 : 0,
    };
    const { step } = placement.item.step;
    const rival = findRival(comparison, sighting);
    const closest = answer.sentences[placement.mentions[0]?.clause.sentence ?? 0] ?? [0, 0];
    const missing: Doubt = {
      topic: "fact",
      signs,
      fact,
      finding: {
        kind: "FACT_MISSING",
        message: `The answer does not give ${quote(fact.text)}.`,
        step,
        expected: fact.text,
        span: closest,
      },
    };
    if (!rival) return [missing];
    const found = answer.text.slice(...rival.span);
    return [
      missing,
      {
        topic: "value",
        signs: { ...signs, fit: rival.fit, resemblance: rival.resemblance },
        fact,
        finding: {
          kind: "FACT_MISMATCH",
          message: `The answer says ${quote(found)} where the reference says ${quote(fact.text)}.`,
          step,
          expected: fact.text,
          found,
          span: rival.span,
        },
      },
    ];
  });
}
