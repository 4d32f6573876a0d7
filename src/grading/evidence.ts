import type { GradeInput } from "../core/grade.ts";
import { type Placement, placeSteps } from "./alignment.ts";
import type { Doubt, Signs } from "./checks/doubt.ts";
import { type Sighting, searchFacts } from "./checks/fact-search.ts";
import { checkFacts } from "./checks/facts.ts";
import { checkOrder } from "./checks/order.ts";
import { checkOverall, checkRefusal, lostWords, measureImpression } from "./checks/overall.ts";
import { checkPolarity } from "./checks/polarity.ts";
import { checkPresence, measureGaps } from "./checks/presence.ts";
import { checkSubstitutions } from "./checks/substitutions.ts";
import { checkSwaps } from "./checks/swaps.ts";
import { type Comparison, compare } from "./comparison.ts";

/** What a reader found in an answer, before anything is weighed. */
export interface Evidence {
  readonly comparison: Comparison;
  readonly placements: readonly Placement[];
  readonly sightings: readonly Sighting[];
  readonly doubts: readonly Doubt[];
  readonly impression: Signs;
  /** What the doubts' own signs count for, from 0 to 1. */
  readonly clarity: number;
}

/** In a long answer the checks err more, in both directions, so their signs lose this much of their weight. */
const MURK = 0.55;

/** The rules reader. The other readers add to what it finds. */
export function readByRules(input: GradeInput): Evidence {
  const comparison = compare(input);
  const placements = placeSteps(comparison);
  const gaps = placements.map((placement) => measureGaps(comparison, placement));
  const sightings = searchFacts(comparison, placements);
  const lost = lostWords(comparison);
  const ofFacts = checkFacts(comparison, sightings);
  const ofSteps = checkPresence(comparison, placements, gaps, sightings);
  // A reference that is nothing but a value is not "left out": the value is wrong or missing.
  const [only] = sightings;
  const bare =
    placements.length === 1 && only?.fact.terms.length === only?.placement.item.terms.length ? ofFacts[0] : undefined;
  const doubts = [
    ...checkRefusal(comparison, gaps),
    ...(bare ? ofSteps.map((doubt) => ({ ...doubt, fact: bare.fact, finding: bare.finding })) : ofSteps),
    ...ofFacts,
    ...checkSwaps(comparison, sightings),
    ...checkSubstitutions(comparison, placements),
    ...checkPolarity(comparison),
    ...checkOrder(comparison, placements),
    ...checkOverall(comparison, placements, gaps, lost),
  ];
  return {
    comparison,
    placements,
    sightings,
    doubts,
    impression: measureImpression(comparison, sightings, lost),
    clarity: 1 - MURK * comparison.wordy,
  };
}
