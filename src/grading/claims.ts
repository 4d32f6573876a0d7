import type { Span } from "../core/grade.ts";
import { groupBy } from "../core/group-by.ts";
import type { Doubt } from "./checks/doubt.ts";
import type { Evidence } from "./evidence.ts";
import { LINE_MARKER } from "./language/list-markers.ts";
import { type Passage, spanOfTokens, tokensIn } from "./language/passage.ts";
import { isEnglish } from "./language/tokens.ts";

/** A sentence of the reference, put so that an entailment model can test it. */
export interface Claim {
  readonly sentence: number;
  readonly step: number;
  readonly text: string;
  /** The answer's sentence where the rules found its step. */
  readonly place: number | undefined;
}

/** The entailment model takes most of the local reader's time, and helps least with a wordy answer. */
const MOST_CLAIMS = { short: 8, wordy: 3 };
/** A step that lacks less of its words than this is as good as copied. */
const COPIED = 0.15;
/** Fewer words make no statement. */
const FEWEST_WORDS = 2;

/** The claims that most need a second opinion. The models read only English. */
export function claimsInDoubt({ comparison: { rubric, answer, wordy }, placements, doubts }: Evidence): Claim[] {
  if (!isEnglish(rubric.passage.tokens) || !isEnglish(answer.tokens)) return [];
  const urgent = doubts.filter((doubt) => urgency(doubt) > COPIED).sort((a, b) => urgency(b) - urgency(a));
  const most = wordy < 1 ? MOST_CLAIMS.short : MOST_CLAIMS.wordy;
  const claims: Claim[] = [];
  for (const [sentence, [{ finding }]] of groupBy(urgent, ({ claim }) => claim)) {
    const text = sentence === undefined ? undefined : statement(rubric.passage, sentence);
    if (sentence === undefined || !text) continue;
    const step = finding.step ?? 1;
    if (claims.push({ sentence, step, text, place: placements[step - 1]?.mentions[0]?.clause.sentence }) === most)
      break;
  }
  return claims;
}

function urgency({ topic, signs }: Doubt): number {
  if (topic === "step") return signs.gap ?? 0;
  return topic === "polarity" || topic === "swap" || topic === "substitution"
    ? 0.8
    : (signs.both ?? 0) + (signs.absent ?? 0) / 2;
}

/** A sentence without the "then" before it and the reason after it, which a right answer need not repeat. */
function statement(passage: Passage, sentence: number): string | undefined {
  const { tokens, clauseOf } = passage;
  let [first, next] = tokensIn(passage, passage.sentences[sentence] ?? [0, 0]);
  while (first < next && (tokens[first]?.word.sequence || /^(?:that|yes)$/.test(tokens[first]?.word.form ?? "")))
    first++;
  const aside = clauseOf.slice(first, next).find((clause) => clause.aside && clause.first > first + 3);
  next = aside?.first ?? next;
  const words = tokens.slice(first, next).filter(({ word }) => word.weight > 0 && word.role === "word");
  return words.length < FEWEST_WORDS ? undefined : `${plainText(passage.text, spanOfTokens(passage, first, next))}.`;
}

/** Without list markers and Markdown, which mean nothing to the models. */
export function plainText(text: string, span: Span): string {
  return text
    .slice(...span)
    .replace(LINE_MARKER, "")
    .replace(/[*`#]/g, "")
    .replace(/\s+/g, " ")
    .trim();
}
