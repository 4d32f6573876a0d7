import type { Placement } from "../alignment.ts";
import type { Comparison } from "../comparison.ts";
import { type Replacement, replacements } from "../language/difference.ts";
import { UNITS } from "../language/number-words.ts";
import { spanOfTokens, tokensIn } from "../language/passage.ts";
import type { Item } from "../rubric.ts";
import { DECISIVE, type Doubt, mismatch } from "./doubt.ts";

/** A sentence with more changes than this is reworded, not altered. */
const MOST_CHANGES = 2;
const LONGEST_CHANGE = 4;

/** Is a word or two exchanged in a sentence that is otherwise copied, as in "hold the volume button" for "power"? */
export function checkSubstitutions(comparison: Comparison, placements: readonly Placement[]): Doubt[] {
  const { answer, rubric } = comparison;
  return placements.flatMap(({ item, mentions: [best] }) => {
    const own = rubric.passage.sentences[item.terms[0]?.clause.sentence ?? -1];
    const given = answer.sentences[best?.clause.sentence ?? -1];
    if (!own || !given || !best || best.share < 0.3 || best.share === 1) return [];
    const { changes, kept } = replacements(
      rubric.passage,
      tokensIn(rubric.passage, own),
      answer,
      tokensIn(answer, given),
    );
    if (changes.length > MOST_CHANGES || kept < 0.5) return [];
    return changes.flatMap((change) => checkChange(comparison, item, change, kept / changes.length) ?? []);
  });
}

function checkChange(comparison: Comparison, item: Item, { from, to }: Replacement, kept: number): Doubt | undefined {
  const { answer, rubric, hits, copied } = comparison;
  const terms = item.terms.filter(({ at }) => at >= from[0] && at < from[1]);
  const lost = terms.find(
    (term) => term.word.weight >= 1 && !term.clause.aside && !hits(term).some(({ at }) => at >= to[0] && at < to[1]),
  );
  const words = answer.tokens.slice(...to).map(({ word }) => word);
  const stranger = words.find(({ weight, form }) => weight >= 1 && !rubric.forms.has(form));
  const isDenied = words.some(({ role }) => role === "negator");
  const isShort = from[1] - from[0] <= LONGEST_CHANGE && words.length <= LONGEST_CHANGE;
  // Numbers, negations and opposites have checks of their own.
  if (
    !lost ||
    !stranger ||
    !isShort ||
    isDenied ||
    terms.some(({ quantity }) => quantity) ||
    stranger.key === lost.word.opposite
  )
    return undefined;
  const fact = item.facts.find(({ first, next }) => lost.at >= first && lost.at < next);
  const [unit, otherUnit] = [UNITS.get(lost.word.form), UNITS.get(stranger.form)];
  // A command or a unit has no synonyms, though a placeholder such as <name> is there to be replaced.
  const isExact = fact ? fact.kind === "literal" && !fact.text.includes("<") : unit && otherUnit && unit !== otherUnit;
  const signs = {
    kept,
    copied,
    portion: 1 / item.terms.length,
    verb: -Number(lost.word.verb),
  };
  const expected = rubric.passage.text.slice(...spanOfTokens(rubric.passage, ...from));
  const finding = mismatch(item.step.step, expected, answer.text, spanOfTokens(answer, ...to));
  return {
    topic: "substitution",
    signs,
    atLeast: isExact && kept > 0.6 ? DECISIVE : 0,
    fact,
    claim: lost.clause.sentence,
    finding,
  };
}
