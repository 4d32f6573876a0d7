import type { Comparison } from "../comparison.ts";
import { bestNear } from "../matching.ts";
import type { Fact, Term } from "../rubric.ts";
import { tie } from "./context.ts";
import { type Doubt, quote } from "./doubt.ts";
import type { Sighting } from "./fact-search.ts";

/** Each fact is held against this many that follow it. */
const NEIGHBOURS = 5;

interface Held extends Sighting {
  /** The words around the fact in the reference, and how closely each is tied to it there. */
  readonly company: ReadonlyMap<string, { readonly term: Term; readonly closeness: number }>;
}

/** Are two values both there, but each with the words that belong to the other? */
export function checkSwaps(comparison: Comparison, sightings: readonly Sighting[]): Doubt[] {
  const present = sightings.flatMap((sighting): Held[] => {
    const occurrences = sighting.occurrences.filter(({ share }) => share >= 0.8).slice(0, 3);
    return occurrences.length > 0 && sighting.fact.kind !== "switch"
      ? [{ ...sighting, occurrences, company: companyOf(comparison, sighting) }]
      : [];
  });
  return present.flatMap((one, index) =>
    present.slice(index + 1, index + 1 + NEIGHBOURS).flatMap((other) => {
      if (!couldSwap(one.fact, other.fact)) return [];
      const there = defection(comparison, one, other);
      const back = there.moved > 0 ? defection(comparison, other, one) : there;
      if (there.moved + back.moved === 0 || (back.moved === 0 && back.stayed > 0)) return [];
      const signs = {
        crossed: Math.min(1, there.moved, back.moved),
        share: (there.moved + back.moved) / (there.moved + back.moved + there.stayed + back.stayed),
        quantity: Number(isQuantity(one.fact)),
        sameUnit: Number(dimensionOf(one.fact) !== undefined && dimensionOf(one.fact) === dimensionOf(other.fact)),
        repeated: -Math.log(one.occurrences.length * other.occurrences.length),
      };
      return swapped(comparison, one, other, signs);
    }),
  );
}

function couldSwap(one: Fact, other: Fact): boolean {
  const isScaled = ({ terms }: Fact): boolean => terms[0]?.quantity?.scaled === true;
  const holds = (whole: Fact, part: Fact): boolean =>
    part.terms.every(({ word }) => whole.terms.some((term) => term.word.form === word.form));
  const overlap = holds(one, other) || holds(other, one);
  return isQuantity(one)
    ? isQuantity(other) && one.text !== other.text && isScaled(one) === isScaled(other)
    : !isQuantity(other) && !overlap;
}

function dimensionOf({ terms }: Fact): string | undefined {
  return terms[0]?.quantity?.unit?.dimension;
}

function isQuantity({ terms }: Fact): boolean {
  return terms.length === 1 && terms[0]?.quantity?.embedded === false;
}

function companyOf({ rubric }: Comparison, { fact, placement }: Sighting): Held["company"] {
  const company = new Map<string, { term: Term; closeness: number }>();
  for (const term of placement.item.terms) {
    const closeness = term.quantity ? 0 : tie(rubric.passage, term.at, fact.first, fact.next);
    if (closeness > (company.get(term.word.key)?.closeness ?? 0.1)) company.set(term.word.key, { term, closeness });
  }
  return company;
}

/** The weight of the words that belong to one fact: those that the answer gives to the other, and those it leaves. */
function defection({ answer, hits }: Comparison, own: Held, other: Held): { moved: number; stayed: number } {
  let [moved, stayed] = [0, 0];
  for (const [key, { term, closeness }] of own.company) {
    const belonging = lean(closeness, other.company.get(key)?.closeness ?? 0);
    if (belonging < 0.2 || other.fact.terms.includes(term)) continue;
    const tieTo = ({ occurrences }: Held): number =>
      Math.max(
        ...occurrences.map(({ first, next }) => bestNear(hits(term), first, (at) => tie(answer, at, first, next))),
      );
    const [home, away] = [tieTo(own), tieTo(other)];
    const shift = term.word.weight * belonging * lean(away, home) * Math.sqrt(Math.max(home, away) * closeness);
    if (shift > 0) moved += shift;
    else stayed -= shift;
  }
  return { moved, stayed };
}

/** From -1 to 1: how much greater the first is than the second. */
function lean(one: number, other: number): number {
  return one === other ? 0 : (one - other) / Math.max(one, other);
}

function swapped({ answer }: Comparison, { fact, placement }: Held, other: Held, signs: Doubt["signs"]): Doubt {
  const span = other.occurrences[0]?.span ?? [0, 0];
  const message = `The answer has ${quote(fact.text)} and ${quote(other.fact.text)} in each other's place.`;
  const finding = {
    kind: "FACT_MISMATCH",
    message,
    step: placement.item.step.step,
    expected: fact.text,
    found: answer.text.slice(...span),
    span,
  } as const;
  return { topic: "swap", signs, fact, claim: fact.terms[0]?.clause.sentence, finding };
}
