import { mean } from "../../stats/descriptive.ts";
import { type Placement, whereIs } from "../alignment.ts";
import type { Comparison } from "../comparison.ts";
import { hedging } from "../refusal.ts";
import { DECISIVE, type Doubt, quote, type Signs } from "./doubt.ts";
import { isVerbatim, type Sighting } from "./fact-search.ts";
import type { Gaps } from "./presence.ts";

/** Signs of the answer as a whole. They make every doubt about it graver or lighter. */
export function measureImpression(comparison: Comparison, sightings: readonly Sighting[], lost: number): Signs {
  const { answer, padding, wordy } = comparison;
  const marked = sightings.filter(({ fact }) => fact.kind === "marked");
  return {
    wordy: -wordy,
    wordyLost: wordy * Number(comparison.rubric.instructs) * lost,
    markAltered: wordy * Number(!marked.every(isVerbatim)),
    padding,
    hedged: hedging(answer.text),
  };
}

/** The share of the reference's words, however slight, that the answer lacks. */
export function lostWords({ rubric, answer, hits }: Comparison): number {
  if (rubric.forms.size === 0) return Number(!answer.text.includes(rubric.passage.text.trim()));
  const unsaid = new Set(rubric.forms);
  for (const { word } of answer.tokens) unsaid.delete(word.form);
  for (const { terms } of rubric.items) {
    for (const term of terms) if (term.quantity && hits(term).length > 0) unsaid.delete(term.word.form);
  }
  return unsaid.size / rubric.forms.size;
}

/** Does the answer keep to the reference? Many small gaps can add up where no single one is grave. */
export function checkOverall(
  comparison: Comparison,
  placements: readonly Placement[],
  gaps: readonly Gaps[],
  lost: number,
): Doubt[] {
  const worded = gaps.filter((_, index) => placements[index]?.item.terms.length);
  const widest = gaps.reduce((most, { broad }, index) => (broad > (gaps[most]?.broad ?? 0) ? index : most), 0);
  const weakest = placements[widest];
  if (!weakest) return [];
  const signs = { gap: mean(worded.map(({ broad }) => broad)) ?? lost, lost, lone: 1 / placements.length };
  const { step, text } = weakest.item.step;
  const message = `No single fault stands out, but the answer is far from the reference, above all from ${quote(text)}.`;
  const finding = {
    kind: "LOW_SIMILARITY",
    message,
    step,
    expected: text,
    span: whereIs(comparison, weakest),
  } as const;
  return [{ topic: "overall", signs, atLeast: isBareTerms(comparison) ? DECISIVE : 0, finding }];
}

/** The answer to a procedure is its key terms and little else, which fills any blank but tells nobody what to do. */
export function isBareTerms({ rubric: { checklist, items }, hits, copied }: Comparison): boolean {
  if (!checklist.ordered || copied < 0.4) return false;
  const plain = items.flatMap(({ terms, facts }) =>
    terms.filter(({ at }) => !facts.some(({ first, next }) => at >= first && at < next)),
  );
  return plain.length > 3 && plain.filter((term) => hits(term).length > 0).length < plain.length * 0.15;
}

/** Does the assistant decline, and leave the question unanswered? */
export function checkRefusal({ answer, refusals }: Comparison, gaps: readonly Gaps[]): Doubt[] {
  const [span] = refusals;
  if (!span) return [];
  const declined = refusals.reduce((length, [start, end]) => length + end - start, 0);
  const unanswered = mean(gaps.map(({ broad }) => broad)) ?? 1;
  const signs = {
    extent: Math.sqrt(declined / answer.text.length),
    unanswered,
    early: Math.sqrt(unanswered) * (1 - span[0] / answer.text.length),
  };
  const finding = {
    kind: "REFUSAL",
    message: "The assistant declines to answer.",
    step: 1,
    found: answer.text.slice(...span),
    span,
  } as const;
  return [{ topic: "refusal", signs, finding }];
}
