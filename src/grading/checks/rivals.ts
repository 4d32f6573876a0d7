import type { Span } from "../../core/grade.ts";
import type { Comparison } from "../comparison.ts";
import { findFacts } from "../key-facts.ts";
import { isRuledOut, lowerBound, type Passage, tokensIn } from "../language/passage.ts";
import { agreement, type Quantity } from "../language/quantities.ts";
import type { Hit } from "../matching.ts";
import { contextFit } from "./context.ts";
import type { Sighting } from "./fact-search.ts";

/** What the answer gives in a fact's place. */
export interface Rival {
  readonly span: Span;
  /** How well the words around it match the words around the fact. */
  readonly fit: number;
  /** How much it looks like the fact: the same unit, or the same beginning of a path. */
  readonly resemblance: number;
}

const MOST_QUANTITIES = 40;

/** The likeliest rival. `sole` is high when it is the only stray number of its kind, wherever it stands. */
export function findRival(comparison: Comparison, sighting: Sighting): (Rival & { readonly sole: number }) | undefined {
  const lost = lostQuantity(comparison, sighting);
  const rivals = lost ? rivalQuantities(comparison, sighting, lost) : rivalTerms(comparison, sighting);
  const [best] = rivals.sort((a, b) => b.fit + b.resemblance - a.fit - a.resemblance);
  if (!best) return undefined;
  const peers = new Set(
    rivals
      .filter(({ resemblance }) => resemblance >= best.resemblance)
      .map(({ span }) => comparison.answer.text.slice(...span)),
  );
  return { ...best, sole: lost ? best.resemblance / peers.size : 0 };
}

/** A number of the fact that is not where the rest of it is. */
function lostQuantity({ answer, hits }: Comparison, { fact, occurrences: [best] }: Sighting): Quantity | undefined {
  const isGiven = ({ at }: Hit): boolean =>
    best !== undefined && at >= best.first && at < best.next && !isRuledOut(answer, at);
  return fact.terms.find((term) => term.quantity?.embedded === false && !hits(term).some(isGiven))?.quantity;
}

function rivalQuantities(comparison: Comparison, { fact, placement }: Sighting, wanted: Quantity): Rival[] {
  const { answer, rubric, question } = comparison;
  const home = placement.mentions[0]?.clause.first ?? answer.tokens.length;
  const known = quantitiesAround(rubric.passage, wanted.at).filter((other) => other !== wanted);
  const around = quantitiesAround(answer, home);
  return around.flatMap((given) => {
    if (given.embedded || isRuledOut(answer, given.at) || agreement(wanted, given) > 0) return [];
    // "One" and "a" are seldom meant as amounts.
    if (given.spelt && given.value === 1 && (!given.unit || given.digits !== "one")) return [];
    const resemblance = kinship(wanted, given);
    if (resemblance === 0) return [];
    // A number that the reference has elsewhere is no rival, unless the answer has it once more.
    const equal = (other: Quantity): boolean => agreement(other, given) >= 0.85;
    if (known.filter(equal).length >= Math.max(1, around.filter(equal).length)) return [];
    const explained = known.some(equal) || question.places.has(given.digits);
    const fit = contextFit(comparison, placement.item, fact, given.at, given.next);
    return { span: given.span, fit: explained ? fit / 2 : fit, resemblance: explained ? resemblance / 4 : resemblance };
  });
}

function quantitiesAround({ quantities }: Passage, at: number): readonly Quantity[] {
  const from = Math.max(0, lowerBound(quantities, at, (quantity) => quantity.at) - MOST_QUANTITIES / 2);
  return quantities.slice(Math.min(from, Math.max(0, quantities.length - MOST_QUANTITIES)), from + MOST_QUANTITIES);
}

function kinship(wanted: Quantity, given: Quantity): number {
  if (wanted.unit && given.unit) return wanted.unit.dimension === given.unit.dimension ? 1 : 0.1;
  const dots = (quantity: Quantity): number => Math.min(2, quantity.digits.split(".").length - 1);
  if (wanted.unit || given.unit) return dots(wanted) < 2 && dots(given) < 2 ? 0.3 : 0;
  return dots(wanted) === dots(given) ? (dots(wanted) > 0 ? 1 : 0.7) : 0.3;
}

/** Names and literals that stand where the step is, and that the reference does not have. */
function rivalTerms(comparison: Comparison, { fact, placement, occurrences }: Sighting): Rival[] {
  const { answer, rubric, question } = comparison;
  const partial = occurrences[0];
  const homes = new Set([
    placement.mentions[0]?.clause.sentence ?? 0,
    partial?.share ? answer.clauseOf[partial.first]?.sentence : undefined,
  ]);
  const keys = new Set(fact.terms.map(({ word }) => word.key));
  return [...homes].flatMap((home) => {
    const sentence = answer.sentences[home ?? -1];
    return (sentence ? findFacts(answer.text, sentence) : []).flatMap(({ span, kind, text }) => {
      const [first, next] = tokensIn(answer, span);
      const words = answer.tokens
        .slice(first, next)
        .map(({ word }) => word)
        .filter(({ weight }) => weight > 0);
      const shared = words.filter(({ key }) => keys.has(key)).length;
      const foreign =
        words.some(({ form }) => !rubric.forms.has(form)) && words.some(({ key }) => !question.places.has(key));
      if (!foreign || kind === "quantity" || kind === "switch" || isRuledOut(answer, first)) return [];
      const alike =
        fact.literal === (kind === "literal") ? 0.3 + (/[\\/]/.test(text) && /[\\/]/.test(fact.text) ? 0.3 : 0) : 0;
      const resemblance = Math.min(1, alike + shared / Math.max(words.length, keys.size));
      const fit = contextFit(comparison, placement.item, fact, first, next);
      return resemblance > 0 && (resemblance + fit >= 0.5 || rubric.passage.tokens.length === fact.next - fact.first)
        ? { span, fit, resemblance }
        : [];
    });
  });
}
