import type { GradeInput } from "../core/grade.ts";
import { type Placement, placeSteps } from "./alignment.ts";
import type { Doubt, Signs } from "./checks/doubt.ts";
import { type Sighting, searchFacts } from "./checks/fact-search.ts";
import { checkFacts } from "./checks/facts.ts";
import { checkOrder } from "./checks/order.ts";
import { checkOverall, checkRefusal, measureImpression } from "./checks/overall.ts";
import { checkPolarity } from "./checks/polarity.ts";
import { checkPresence, measureGaps } from "./checks/presence.ts";
import { checkSwaps } from "./checks/swaps.ts";
import { type Comparison, compare } from "./comparison.ts";

/** What a reader found in an answer, before anything is weighed. */
export interface Evidence {
  readonly comparison: Comparison;
  readonly placements: readonly Placement[];
  readonly sightings: readonly Sighting[];
  readonly doubts: readonly Doubt[];
  readonly impression: Signs;
}

/** The rules reader. The other readers add to what it finds. */
export function readByRules(input: GradeInput): Evidence {
  const comparison = compare(input);
  const placements = placeSteps(comparison);
  const gaps = placements.map((placement) => measureGaps(comparison, placement));
  const sightings = searchFacts(comparison, placements);
  const doubts = [
    ...checkRefusal(comparison, gaps),
    ...checkPresence(comparison, placements, gaps),
    ...checkFacts(comparison, sightings),
    ...checkSwaps(comparison, sightings),
    ...checkPolarity(comparison),
    ...checkOrder(comparison, placements),
    ...checkOverall(comparison, placements, gaps),
  ];
  return { comparison, placements, sightings, doubts, impression: measureImpression(comparison, sightings) };
}
