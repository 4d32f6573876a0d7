import type { Span } from "../../core/grade.ts";
import { whereIs } from "../alignment.ts";
import type { Comparison } from "../comparison.ts";
import { type Doubt, mismatch, quote } from "./doubt.ts";
import { isVerbatim, type Sighting } from "./fact-search.ts";
import { findRival } from "./rivals.ts";

/** Is each key fact there, and if not, does something else stand in its place? */
export function checkFacts(comparison: Comparison, sightings: readonly Sighting[]): Doubt[] {
  return sightings.flatMap((sighting): Doubt[] => {
    const { fact, placement, occurrences } = sighting;
    const [first] = fact.terms;
    const absent = 1 - (occurrences[0]?.share ?? 0);
    // "Disable" has too many paraphrases to insist on; its opposite is caught as a contradiction.
    if (!first || fact.kind === "switch" || isVerbatim(sighting) || absent < 0.06) return [];
    const kind = {
      listed: Number(fact.listed),
      marked: Number(fact.kind === "marked"),
      literal: Number(fact.literal),
      incidental: -Number(isIncidental(comparison, sighting)),
    };
    const signs = {
      ...kind,
      quantity: Number(fact.terms.some(({ quantity }) => quantity && !quantity.embedded)),
      unasked: fact.terms.filter(({ word }) => !comparison.question.places.has(word.key)).length / fact.terms.length,
      cutOut: absent * comparison.copied,
    };
    const about = { fact, claim: first.clause.sentence };
    const rival = findRival(comparison, sighting);
    if (!rival) return [{ ...about, topic: "fact", signs, finding: factMissing(comparison, sighting) }];
    const { fit, resemblance, sole, span } = rival;
    const wrong = factMismatch(comparison, sighting, span);
    const convincing =
      (resemblance >= 0.7 && (fit > 0.2 || sole >= 0.7)) || fact.terms.length === placement.item.terms.length;
    const rivalry = {
      ...kind,
      fit,
      resemblance,
      sole,
      both: fit * resemblance,
      stray: -comparison.padding * (1 - fit),
    };
    return [
      { ...about, topic: "fact", signs, finding: convincing ? wrong : factMissing(comparison, sighting) },
      { ...about, topic: "value", signs: rivalry, finding: wrong },
    ];
  });
}

/** A value in an explanation or an example, the old one in "from UDP to TCP", or the name that an answer may call "it". */
function isIncidental({ rubric }: Comparison, { fact, placement }: Sighting): boolean {
  const {
    first,
    terms: [term],
  } = fact;
  const isSubject =
    first === term?.clause.first &&
    fact.kind !== "marked" &&
    !term.quantity &&
    !rubric.instructs &&
    placement.item.facts.length > 1;
  const before = rubric.passage.tokens[first - 1]?.word.form ?? "";
  return (
    isSubject ||
    !term?.leading ||
    term.clause.aside ||
    /^(?:example|g|as|like)$/.test(before) ||
    (before === "from" && rubric.instructs)
  );
}

export function factMissing(comparison: Comparison, { fact, placement }: Sighting): Doubt["finding"] {
  const message = `The answer does not give ${quote(fact.text)}.`;
  return {
    kind: "FACT_MISSING",
    message,
    step: placement.item.step.step,
    expected: fact.text,
    span: whereIs(comparison, placement),
  };
}

export function factMismatch({ answer }: Comparison, { fact, placement }: Sighting, span: Span): Doubt["finding"] {
  return mismatch(placement.item.step.step, fact.text, answer.text, span);
}
