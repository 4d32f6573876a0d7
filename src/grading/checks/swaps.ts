import type { Comparison } from "../matching.ts";
import { contextFit } from "./context.ts";
import { type Doubt, quote } from "./doubt.ts";
import type { Occurrence, Sighting } from "./fact-search.ts";

/** Each fact is held against this many that follow it. */
const NEIGHBOURS = 5;

/** Are two values both there, but each in the other's place? */
export function checkSwaps(comparison: Comparison, sightings: readonly Sighting[]): Doubt[] {
  const present = sightings
    .map((sighting) => ({
      ...sighting,
      occurrences: sighting.occurrences.filter(({ share }) => share >= 0.8).slice(0, 4),
    }))
    .filter(({ occurrences, fact }) => occurrences.length > 0 && fact.kind !== "switch");
  const fits = (own: Sighting, other: Sighting): number[] =>
    other.occurrences.map(({ first, next }) => contextFit(comparison, own.placement.item, own.fact, first, next));
  const atHome = present.map((sighting) => Math.max(...fits(sighting, sighting)));
  const doubts: Doubt[] = [];
  for (const [index, one] of present.entries()) {
    for (let later = index + 1; later <= index + NEIGHBOURS; later++) {
      const other = present[later];
      const [home, otherHome] = [atHome[index] ?? 0, atHome[later] ?? 0];
      if (
        !other ||
        home + otherHome > 1.4 ||
        isQuantity(one) !== isQuantity(other) ||
        one.fact.text === other.fact.text
      )
        continue;
      const away = fits(one, other);
      const gains = [Math.max(...away) - home, Math.max(...fits(other, one)) - otherHome];
      const intruder = other.occurrences[away.indexOf(Math.max(...away))];
      const [least, most] = [Math.min(...gains), Math.max(...gains)];
      if (intruder && least >= 0 && most > 0.03)
        doubts.push(
          swapped(comparison, one, other, intruder, {
            least: Math.sqrt(least),
            most: Math.sqrt(most),
            quantity: isQuantity(one) ? 1 : 0,
            repeats: Math.log(one.occurrences.length * other.occurrences.length),
          }),
        );
    }
  }
  return doubts;
}

function isQuantity({ fact }: Sighting): boolean {
  return fact.terms.length === 1 && fact.terms[0]?.quantity !== undefined;
}

function swapped(
  { answer }: Comparison,
  { fact, placement }: Sighting,
  other: Sighting,
  { span }: Occurrence,
  signs: Doubt["signs"],
): Doubt {
  const message = `The answer has ${quote(fact.text)} and ${quote(other.fact.text)} in each other's place.`;
  const found = answer.text.slice(...span);
  return {
    topic: "swap",
    signs,
    fact,
    finding: { kind: "FACT_MISMATCH", message, step: placement.item.step.step, expected: fact.text, found, span },
  };
}
