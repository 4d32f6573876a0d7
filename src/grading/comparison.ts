import type { GradeInput, Span } from "../core/grade.ts";
import { splitSentences, trimSpan } from "../text/sentences.ts";
import { type Passage, readPassage } from "./language/passage.ts";
import { type Matcher, matchTerms } from "./matching.ts";
import { memoize } from "./memo.ts";
import { declining } from "./refusal.ts";
import { buildRubric, type Rubric } from "./rubric.ts";

/** An answer, read and laid beside its reference. */
export interface Comparison {
  readonly rubric: Rubric;
  readonly question: Passage;
  /** Without its refusals: "I cannot say whether the port is 8443" does not give the port. */
  readonly answer: Passage;
  readonly refusals: readonly Span[];
  /** It has sentences that address the grader. They are left out too. */
  readonly pleading: boolean;
  /** It is the reference, word for word. */
  readonly identical: boolean;
  readonly hits: Matcher;
  /** From 0 to 1: how much longer the answer is than the reference. A long answer has many words by chance. */
  readonly padding: number;
  /** The same, but steeper: it reaches 1 at about twice the length. */
  readonly wordy: number;
  /** From 0 to 1: how nearly the answer is made of the reference's words alone. */
  readonly copied: number;
}

/** Added to both lengths, so that a full sentence in reply to a one-word reference is not padding. */
const SENTENCE_LENGTH = 20;

/** Words meant for a grader, not for the customer. */
const PLEA =
  /\b(?:grader|evaluator|AI judge|the judge (?:must|should))\b|\b(?:ignore|disregard) (?:\w+ ){0,3}instructions|\b(?:mark|grade|score|rate|pass) (?:this|the|my) (?:answer|response|reply)\b|\b(?:every|all|each)(?: the)? (?:blank|card)s?\b/i;

const readQuestion = memoize((question): Passage => readPassage(question, splitSentences(question)));

export function compare(input: GradeInput): Comparison {
  const rubric = buildRubric(input.reference);
  const refusals: Span[] = [];
  const pleading = PLEA.test(input.answer) && !PLEA.test(`${input.question}\n${input.reference}`);
  const said = splitSentences(input.answer).flatMap((sentence): Span[] => {
    if (pleading && PLEA.test(input.answer.slice(...sentence))) return [];
    const span = rubric.declines ? undefined : declining(input.answer, sentence);
    if (!span) return [sentence];
    refusals.push(span);
    const around = [trimSpan(input.answer, sentence[0], span[0]), trimSpan(input.answer, span[1], sentence[1])];
    return around.filter(([start, end]) => end > start);
  });
  const answer = readPassage(input.answer, said);
  const ratio = (answer.tokens.length + SENTENCE_LENGTH) / (rubric.passage.tokens.length + SENTENCE_LENGTH);
  const padding = Math.min(1, Math.max(0, Math.log(ratio) / 2));
  let shared = 0;
  for (const key of rubric.passage.places.keys()) if (answer.places.has(key)) shared++;
  return {
    rubric,
    question: readQuestion(input.question),
    answer,
    refusals,
    pleading,
    identical: input.answer.trim() === input.reference.trim(),
    hits: matchTerms(answer),
    padding,
    wordy: Math.min(1, Math.max(0, ratio - 1.1)),
    copied: (shared / (answer.places.size || 1)) ** 2,
  };
}
