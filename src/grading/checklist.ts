import type { Span } from "../core/grade.ts";
import { trimSpan } from "../text/sentences.ts";
import { findFacts, type KeyFact, markedFacts } from "./key-facts.ts";
import { memoize } from "./memo.ts";
import { outline } from "./steps.ts";

export type { KeyFact };

/** One step of a procedure, or one claim of prose. */
export interface Step {
  /** From 1. */
  readonly step: number;
  readonly text: string;
  /** In the reference. */
  readonly span: Span;
  /** It has to come after the ordered steps before it. */
  readonly ordered: boolean;
  readonly facts: readonly KeyFact[];
}

/** What an answer has to say to agree with a reference. */
export interface Checklist {
  readonly steps: readonly Step[];
  /** In the reference's order: its bold terms, or if it has none, the values and names found in it. */
  readonly facts: readonly KeyFact[];
  /** At least two steps have to come in order. */
  readonly ordered: boolean;
}

export const buildChecklist: (reference: string) => Checklist = memoize((reference) => {
  const marked = markedFacts(reference);
  const outlines = outline(reference);
  if (outlines.length === 0) outlines.push({ span: trimSpan(reference, 0, reference.length), ordered: false });
  const steps = outlines.map(({ span, ordered }, index) => ({
    step: index + 1,
    text: reference.slice(...span),
    span,
    ordered,
    facts:
      marked.length > 0
        ? marked.filter(({ span: [start] }) => start >= span[0] && start < span[1])
        : findFacts(reference, span),
  }));
  const facts = marked.length > 0 ? marked : steps.flatMap((step) => step.facts).sort((a, b) => a.span[0] - b.span[0]);
  return { steps, facts, ordered: steps.filter((step) => step.ordered).length > 1 };
});
