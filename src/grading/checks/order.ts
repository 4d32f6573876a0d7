import type { Mention, Placement } from "../alignment.ts";
import type { Sequence } from "../language/lexicon.ts";
import type { Clause, Passage } from "../language/passage.ts";
import type { Comparison } from "../matching.ts";
import { type Doubt, quote } from "./doubt.ts";

/** Each step is held against this many that follow it. */
const NEIGHBOURS = 6;

/** Does a step come before one that it should follow? */
export function checkOrder({ answer, rubric }: Comparison, placements: readonly Placement[]): Doubt[] {
  if (!rubric.checklist.ordered) return [];
  const placed = placements
    .filter(({ item, mentions }) => item.step.ordered && (mentions[0]?.share ?? 0) > 0.15)
    .map(({ item, mentions }) => ({
      step: item.step,
      mentions: mentions.filter(({ share }) => share >= (mentions[0]?.share ?? 0) * 0.85),
    }));
  const doubts: Doubt[] = [];
  for (const [index, early] of placed.entries()) {
    let worst: Doubt | undefined;
    for (const late of placed.slice(index + 1, index + 1 + NEIGHBOURS)) {
      const inOrder = (a: Mention): boolean => late.mentions.some((b) => !happensBefore(answer, b.clause, a.clause));
      const [a, b] = [early.mentions[0], late.mentions[0]];
      if (!a || !b || early.mentions.some(inOrder)) continue;
      const sure = Math.min(a.share, b.share);
      if (sure <= (worst?.signs.sure ?? 0)) continue;
      const runnerUp = (mentions: readonly Mention[], test: (m: Mention) => boolean): number =>
        (mentions.find(test)?.share ?? 0) / (mentions[0]?.share ?? 1);
      const all = (step: number): readonly Mention[] => placements[step - 1]?.mentions ?? [];
      const alternative = Math.max(
        runnerUp(all(early.step.step), (m) => m.clause.sentence < b.clause.sentence),
        runnerUp(all(late.step.step), (m) => m.clause.sentence > a.clause.sentence),
      );
      const span = answer.sentences[b.clause.sentence] ?? [0, 0];
      const message = `The answer puts step ${late.step.step}, ${quote(late.step.text)}, before step ${early.step.step}, ${quote(early.step.text)}.`;
      worst = {
        topic: "order",
        signs: {
          sure,
          alternative,
          together: a.clause.sentence === b.clause.sentence ? 1 : 0,
          len: Math.log(1 + answer.tokens.length / rubric.passage.tokens.length) / 3,
        },
        finding: {
          kind: "STEP_REVERSAL",
          message,
          step: late.step.step,
          expected: early.step.text,
          found: answer.text.slice(...span),
          span,
        },
      };
    }
    if (worst) doubts.push(worst);
  }
  return doubts;
}

/** Whether the answer has one clause done before another: by their places, unless its words say otherwise. */
function happensBefore(answer: Passage, one: Clause, other: Clause): boolean {
  if (one === other) return false;
  return one.index < other.index
    ? !toldBackwards(answer, one, other)
    : toldBackwards(answer, other, one) || hinted(answer, other, one);
}

function has({ tokens }: Passage, clause: Clause | undefined, sequence: Sequence): boolean {
  return clause !== undefined && tokens.slice(clause.first, clause.next).some(({ word }) => word.sequence === sequence);
}

/** A clause such as "after that" or "before you do", which points at what was just said. */
function pointsBack({ tokens }: Passage, { first, next }: Clause): boolean {
  return /^(?:that|this|which|itu|ca|cela|eso|isso)$/.test(tokens[first + 1]?.word.form ?? "") || next - first < 2;
}

/** "Before A, do B", or "do A only after B". */
function toldBackwards(answer: Passage, earlier: Clause, later: Clause): boolean {
  if (earlier.sentence !== later.sentence) return false;
  const opens = (clause: Clause, sequence: Sequence): boolean =>
    answer.tokens.slice(clause.first, clause.first + 2).some(({ word }) => word.sequence === sequence) &&
    !pointsBack(answer, clause);
  return (
    (opens(earlier, "before") && answer.clauses[earlier.index - 1]?.sentence !== earlier.sentence) ||
    (opens(later, "after") &&
      later.index - earlier.index < 3 &&
      answer.clauses[later.index + 1]?.sentence !== later.sentence)
  );
}

/** Looser signs that what is said later is done earlier. They excuse an order, but never condemn one. */
function hinted(answer: Passage, earlier: Clause, later: Clause): boolean {
  const { clauses } = answer;
  let start = earlier.index;
  while (clauses[start - 1]?.sentence === earlier.sentence) start--;
  for (let index = start; index < start + 40; index++) {
    const clause = clauses[index];
    if (!clause || clause.sentence > later.sentence) break;
    const between = index > earlier.index && index <= later.index;
    const nearEarlier = clause.sentence - earlier.sentence <= 1;
    if (
      has(answer, clause, "before") &&
      index >= earlier.index &&
      index < later.index &&
      (nearEarlier || clause.sentence === later.sentence)
    )
      return true;
    if (has(answer, clause, "before") && index === later.index && pointsBack(answer, clause)) return true;
    if (between && has(answer, clause, "first")) return true;
    if (between && clause.sentence === earlier.sentence && has(answer, clause, "after") && !pointsBack(answer, clause))
      return true;
    if (nearEarlier && clause.sentence < later.sentence && has(answer, clause, "last")) return true;
  }
  return false;
}
