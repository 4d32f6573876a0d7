import type { Sequence } from "./lexicon.ts";
import type { Clause, Passage } from "./passage.ts";

/** How many clauses are searched for words of time. */
const REACH = 40;

/** Whether a text has one clause done before another: by their places, unless its words say otherwise. */
export function happensBefore(passage: Passage, one: Clause, other: Clause): boolean {
  if (one.index >= other.index) return one !== other && toldBackwards(passage, other, one);
  return !toldBackwards(passage, one, other) && !hintedBackwards(passage, one, other);
}

/** "Before A, do B", or "do A only after B". */
function toldBackwards(passage: Passage, earlier: Clause, later: Clause): boolean {
  if (earlier.sentence !== later.sentence) return false;
  const opensWith = (clause: Clause, sequence: Sequence): boolean =>
    has(passage, { ...clause, next: Math.min(clause.next, clause.first + 3) }, sequence) &&
    !pointsBack(passage, clause);
  const opensSentence = passage.clauses[earlier.index - 1]?.sentence !== earlier.sentence;
  const closesSentence = passage.clauses[later.index + 1]?.sentence !== later.sentence;
  return (
    (opensSentence && opensWith(earlier, "before")) ||
    (closesSentence && later.index - earlier.index < 3 && opensWith(later, "after"))
  );
}

/** Looser signs that what is said later is done earlier. They excuse an order, but never condemn one. */
function hintedBackwards(passage: Passage, earlier: Clause, later: Clause): boolean {
  const from = Math.max(0, earlier.index - 5);
  return passage.clauses.slice(from, from + REACH).some((clause) => {
    if (clause.sentence < earlier.sentence || clause.sentence > later.sentence) return false;
    const between = clause.index > earlier.index && clause.index <= later.index;
    const nearEarlier = clause.sentence - earlier.sentence <= 1;
    if (has(passage, clause, "before")) {
      const leads =
        clause.index >= earlier.index &&
        clause.index < later.index &&
        (nearEarlier || clause.sentence === later.sentence);
      if (leads || (clause === later && pointsBack(passage, clause))) return true;
    }
    return (
      (between && has(passage, clause, "first")) ||
      (between && nearEarlier && isPrecondition(passage, clause)) ||
      (between &&
        clause.sentence === earlier.sentence &&
        has(passage, clause, "after") &&
        !pointsBack(passage, clause)) ||
      (nearEarlier && clause.sentence < later.sentence && has(passage, clause, "last"))
    );
  });
}

/** Whether a clause has a word of time. "The last day" and "hold it until it blinks" tell no order. */
function has({ tokens, clauses }: Passage, { first, next, index }: Clause, sequence: Sequence): boolean {
  for (let at = first; at < next; at++) {
    const word = tokens[at]?.word;
    if (word?.sequence !== sequence) continue;
    const following = at + 1 < next ? tokens[at + 1]?.word : undefined;
    const describes =
      /^(?:the|their|your|a)$/.test(tokens[at - 1]?.word.form ?? "") &&
      following?.weight &&
      !/^(?:step|thing|command|part|job)/.test(following.form);
    const previous = clauses[index - 1];
    const postpones =
      previous && (previous.negatedFrom < previous.next || tokens[previous.first]?.word.role === "turn");
    if (word.form === "until" ? postpones : !describes) return true;
  }
  return false;
}

/** "Do that only when ...", in the sentence after the one that says what. */
function isPrecondition({ tokens }: Passage, { first }: Clause): boolean {
  const [before, opener] = [tokens[first - 1], tokens[first]];
  return (
    /^(?:only|erst|solo)$/.test(before?.word.form ?? "") &&
    /^(?:when|once|after|wenn|cuando)$/.test(opener?.word.form ?? "")
  );
}

/** A clause such as "after that" or "beforehand", which points at what was just said. */
function pointsBack({ tokens }: Passage, { first, next }: Clause): boolean {
  return next - first < 2 || /^(?:that|this|which|itu|ca|cela|eso|isso)$/.test(tokens[first + 1]?.word.form ?? "");
}
