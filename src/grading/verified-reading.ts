import type { Span } from "../core/grade.ts";
import { mean } from "../stats/descriptive.ts";
import { whereIs } from "./alignment.ts";
import { contextFit } from "./checks/context.ts";
import { DECISIVE, type Doubt } from "./checks/doubt.ts";
import type { Sighting } from "./checks/fact-search.ts";
import { factMismatch, factMissing } from "./checks/facts.ts";
import { reversal } from "./checks/order.ts";
import { isBareTerms } from "./checks/overall.ts";
import type { Evidence } from "./evidence.ts";
import { type Passage, readPassage, spanOfTokens, tokensIn } from "./language/passage.ts";
import { matchTerms } from "./matching.ts";
import type { Reading } from "./reading.ts";

/** Holds an LLM's reading against the answer's text, and adds what stands to the rules' evidence. */
export function addReading(evidence: Evidence, { fills, stepOrder }: Reading): Evidence {
  const { rubric, pleading } = evidence.comparison;
  const sightings = new Map(evidence.sightings.map((sighting) => [sighting.fact.span, sighting]));
  const ofFills = (fills ?? []).flatMap((fill, index) => {
    const sighting = sightings.get(rubric.checklist.facts[index]?.span ?? [0, 0]);
    return (sighting && checkFill(evidence, sighting, fill)) ?? [];
  });
  const listed = new Set(stepOrder);
  const ofSteps = stepOrder ? [...omissions(evidence, listed), ...reversals(evidence, [...listed])] : [];
  // An LLM may have obeyed an answer that talks to it, or "read" a key fact that is nowhere in the answer.
  const invented = rubric.checklist.facts.some(
    ({ text, span }, index) =>
      fills?.[index] === text &&
      sightings.get(span)?.fact.kind !== "switch" &&
      sightings.get(span)?.occurrences.length === 0,
  );
  const trusted = !pleading && !invented && !isBareTerms(evidence.comparison);
  const traced = mean(evidence.placements.map(({ taken }) => 1 - taken)) ?? 0;
  const clean = trusted && stepOrder !== undefined && ofFills.length + ofSteps.length === 0;
  const impression = {
    ...evidence.impression,
    disputed: ofFills.length / (fills?.length || 1),
    confirmed: -Number(clean) * Math.min(1, 2 * traced),
  };
  const doubts = evidence.doubts.map((doubt): Doubt => {
    const vouched = trusted && doubt.topic === "step" && listed.has(doubt.finding.step ?? 0);
    // The LLM's word counts only as far as the answer has a passage of its own that could be this step.
    return vouched ? { ...doubt, signs: { ...doubt.signs, vouched: (doubt.signs.taken ?? 0) - 1 } } : doubt;
  });
  return { ...evidence, impression, doubts: [...doubts, ...ofFills, ...ofSteps] };
}

/** A fill that agrees with its fact raises no doubt, and settles none: the rules look for the fact themselves. */
function checkFill({ comparison }: Evidence, sighting: Sighting, fill: string | null): Doubt | undefined {
  const { fact, placement } = sighting;
  const filled = readPassage(fill ?? "", [[0, fill?.length ?? 0]]);
  const hits = matchTerms(filled);
  const enough = fact.literal ? 0.95 : 0.8;
  const kept =
    fact.terms.filter((term) => hits(term).some(({ likeness }) => likeness >= enough)).length / fact.terms.length;
  if (kept === 1) return undefined;
  const own = new Set(comparison.rubric.passage.tokens.slice(fact.first, fact.next).map(({ word }) => word.form));
  const foreign = filled.tokens.some(({ word }) => word.weight > 0 && !own.has(word.form));
  if (kept > 0 && !foreign) return undefined;
  const span = foreign ? locate(comparison.answer, filled) : undefined;
  const signs = { empty: Number(filled.tokens.length === 0), grounded: Number(span !== undefined) };
  if (!span) return { topic: "fill", signs, fact, finding: factMissing(comparison, sighting) };
  // A weak LLM fills blanks with any words of the answer. A real rival stands among the fact's neighbours.
  const fit = contextFit(comparison, placement.item, fact, ...tokensIn(comparison.answer, span));
  const isNew = filled.tokens.some(({ word }) => word.weight > 0 && !comparison.rubric.forms.has(word.form));
  const atLeast = kept === 0 && isNew && fit > 0.2 ? DECISIVE : 0;
  return { topic: "fill", signs, atLeast, fact, finding: factMismatch(comparison, sighting, span) };
}

/** Where the answer has these very words, as whole words. */
function locate(answer: Passage, { tokens }: Passage): Span | undefined {
  const at = answer.tokens.findIndex((_, from) =>
    tokens.every(({ word }, offset) => answer.tokens[from + offset]?.word.form === word.form),
  );
  return at < 0 ? undefined : spanOfTokens(answer, at, at + tokens.length);
}

function omissions({ doubts }: Evidence, listed: ReadonlySet<number>): Doubt[] {
  return doubts
    .filter(({ topic, finding }) => topic === "step" && !listed.has(finding.step ?? 0))
    .map(({ signs: { gap = 0, conditional = 0 }, finding }) => ({
      topic: "omission",
      signs: { gap: Math.sqrt(gap), conditional },
      atLeast: gap > 0.35 && conditional === 0 ? DECISIVE : 0,
      finding,
    }));
}

function reversals({ comparison, placements }: Evidence, order: readonly number[]): Doubt[] {
  const ordered = order.flatMap((step) => placements[step - 1] ?? []).filter(({ item }) => item.step.ordered);
  return ordered.flatMap((late, index): Doubt | [] => {
    const early = ordered[index + 1];
    if (!early || early.item.step.step > late.item.step.step) return [];
    const span = whereIs(comparison, late);
    const atLeast = span[0] < whereIs(comparison, early)[0] ? DECISIVE : 0;
    return {
      topic: "reordering",
      signs: {},
      atLeast,
      finding: reversal(comparison, early.item.step, late.item.step, span),
    };
  });
}
