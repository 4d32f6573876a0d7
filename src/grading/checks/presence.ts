import { groupBy } from "../../core/group-by.ts";
import { sum } from "../../stats/descriptive.ts";
import { distinctiveness, type Placement, type Reach, shareNear, whereIs } from "../alignment.ts";
import type { Comparison } from "../comparison.ts";
import type { Term } from "../rubric.ts";
import { type Doubt, quote } from "./doubt.ts";
import { isVerbatim, type Sighting } from "./fact-search.ts";

const IN_SENTENCE: Reach = [1, 1, 0.3, 0];
const NEARBY: Reach = [1, 1, 0.8, 0.4];
/** Any answer repeats the question's words, so they show little. */
const ASKED = 0.2;
/** A step that opens with a condition, or a mere suggestion, does not apply to everyone. */
const OPTIONAL = /^(?:if|consider|optional(?:ly)?|you (?:may|can) also|refer to|see|wenn|falls|si|jika)\b|^如果/i;

/** The weighted shares of a step's words that the answer lacks. */
export interface Gaps {
  /** Of the words that set the step apart, in the sentence that has the most. */
  readonly sharp: number;
  /** Of all its words, anywhere near. */
  readonly broad: number;
  /** Of its worst clause. */
  readonly part: number;
}

export function measureGaps(comparison: Comparison, { item, mentions }: Placement): Gaps {
  const novelty = ({ word }: Term): number => (comparison.question.places.has(word.key) ? ASKED : 1);
  const weigh = (term: Term): number => term.weight * novelty(term);
  function gap(terms: readonly Term[], weightOf: (term: Term) => number, reach: Reach): number {
    let best = 0;
    for (const { clause } of mentions.slice(0, 3)) {
      if (best < 1) best = Math.max(best, shareNear(comparison, terms, weightOf, clause, reach));
    }
    return 1 - best;
  }
  const broad = gap(item.terms, weigh, NEARBY);
  const main = broad > 0 ? item.terms.filter(({ leading, clause }) => leading && !clause.aside) : [];
  const parts = [...groupBy(main, ({ clause }) => clause).values()].map(
    (terms) => gap(terms, weigh, NEARBY) ** 2 * Math.min(1, sum(terms.map(weigh)) / 2),
  );
  const sharp = gap(item.terms, (term) => distinctiveness(term) * novelty(term), IN_SENTENCE);
  return { sharp, broad, part: Math.max(0, ...parts) };
}

/** 1 when the answer has a fact that only this step gives, and lacks none of the step's others. */
function anchorage(sightings: readonly Sighting[]): number {
  return Number(
    sightings.every(isVerbatim) && sightings.some(({ fact }) => fact.terms.some(({ spread }) => spread === 1)),
  );
}

/** Is each step there? A gap means most when the other steps were copied word for word. */
export function checkPresence(
  comparison: Comparison,
  placements: readonly Placement[],
  gaps: readonly Gaps[],
  sightings: readonly Sighting[],
): Doubt[] {
  const byStep = groupBy(sightings, ({ placement }) => placement);
  const total = sum(gaps.map(({ sharp }) => sharp));
  return placements.flatMap((placement, index): Doubt | [] => {
    const { step, terms } = placement.item;
    const [gap, first] = [gaps[index], terms[0]];
    if (!gap || !first) return [];
    const others = gaps.length > 1 ? (total - gap.sharp) / (gaps.length - 1) : gap.sharp;
    const copied = Math.max((1 - 3 * others) * (1 - comparison.padding), comparison.copied ** 2);
    const signs = {
      gap: gap.sharp,
      anchored: -anchorage(byStep.get(placement) ?? []),
      gapInCopy: copied * gap.sharp,
      partInCopy: copied * gap.part,
      taken: placement.taken,
      size: Math.min(1, sum(terms.map(({ weight }) => weight)) / 6),
      conditional: -Number(OPTIONAL.test(step.text) || (comparison.rubric.checklist.ordered && !step.ordered)),
      elaboration: index > 0 && !comparison.rubric.instructs ? -comparison.wordy : 0,
      paddedGap: comparison.padding * gap.broad,
    };
    const message = `The answer leaves out ${quote(step.text)}.`;
    const span = whereIs(comparison, placement);
    const finding = { kind: "STEP_MISSING", message, step: step.step, expected: step.text, span } as const;
    return { topic: "step", signs, claim: first.clause.sentence, finding };
  });
}
