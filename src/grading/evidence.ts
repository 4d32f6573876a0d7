import type { GradeInput, Span } from "../core/grade.ts";
import { splitSentences, trimSpan } from "../text/sentences.ts";
import { type Placement, placeSteps } from "./alignment.ts";
import type { Doubt } from "./checks/doubt.ts";
import { type Sighting, searchFacts } from "./checks/fact-search.ts";
import { checkFacts } from "./checks/facts.ts";
import { checkOrder } from "./checks/order.ts";
import { checkPolarity } from "./checks/polarity.ts";
import { checkPresence } from "./checks/presence.ts";
import { checkSwaps } from "./checks/swaps.ts";
import { type Passage, readPassage } from "./language/passage.ts";
import { type Comparison, matchLiterally } from "./matching.ts";
import { memoize } from "./memo.ts";
import { declining } from "./refusal.ts";
import { buildRubric } from "./rubric.ts";

/** What a reader found in an answer, before anything is weighed. */
export interface Evidence {
  readonly comparison: Comparison;
  readonly placements: readonly Placement[];
  readonly sightings: readonly Sighting[];
  readonly doubts: readonly Doubt[];
}

const readQuestion = memoize((question): Passage => readPassage(question, splitSentences(question)));

/** Reads the texts. Words inside a refusal ("I cannot say whether the port is 8443") do not count as said. */
export function compare(input: GradeInput): Comparison {
  const rubric = buildRubric(input.reference);
  const refusals: Span[] = [];
  const said = splitSentences(input.answer).flatMap((sentence): Span[] => {
    const span = rubric.declines ? undefined : declining(input.answer, sentence);
    if (!span) return [sentence];
    refusals.push(span);
    return [trimSpan(input.answer, sentence[0], span[0]), trimSpan(input.answer, span[1], sentence[1])].filter(
      ([start, end]) => end > start,
    );
  });
  const answer = readPassage(input.answer, said);
  return { rubric, answer, refusals, question: readQuestion(input.question), hits: matchLiterally(answer) };
}

export function gatherEvidence(comparison: Comparison): Evidence {
  const placements = placeSteps(comparison);
  const sightings = searchFacts(comparison, placements);
  const doubts = [
    ...checkRefusal(comparison, placements),
    ...checkPresence(comparison, placements),
    ...checkFacts(comparison, sightings),
    ...checkSwaps(comparison, sightings),
    ...checkPolarity(comparison),
    ...checkOrder(comparison, placements),
  ];
  return { comparison, placements, sightings, doubts };
}

function checkRefusal({ answer, refusals }: Comparison, placements: readonly Placement[]): Doubt[] {
  const [span] = refusals;
  if (!span) return [];
  const declined = refusals.reduce((sum, [start, end]) => sum + end - start, 0);
  const given = placements.reduce((sum, { mentions }) => sum + (mentions[0]?.share ?? 0), 0) / placements.length;
  const signs = {
    extent: Math.sqrt(declined / answer.text.length),
    unanswered: 1 - given,
    early: 1 - span[0] / answer.text.length,
  };
  const found = answer.text.slice(...span);
  return [
    {
      topic: "refusal",
      signs,
      finding: { kind: "REFUSAL", message: "The assistant declines to answer.", step: 1, found, span },
    },
  ];
}
