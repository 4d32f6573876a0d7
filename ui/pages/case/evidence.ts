import type { CheckedStep, Finding, Span } from "../../../src/core/grade.ts";
import type { Result } from "../../../src/core/result.ts";

/** Something that was checked: a step, a key fact, or a finding about the answer as a whole. */
export interface Item {
  readonly id: string;
  readonly level: "step" | "fact";
  /** Reads before the status: "Step 2", "Key fact 8443". */
  readonly name: string;
  readonly status: CheckedStep["status"];
  readonly tone: "good" | "bad" | "warn";
  /** The step that a fact belongs to. */
  readonly parent?: string;
  readonly inReference?: Span;
  /** For something missing, the passage that comes closest. */
  readonly inAnswer?: Span;
}

export interface Highlight extends Item {
  readonly span: Span;
}

export const STATUSES = {
  found: { name: "found", icon: "tick" },
  wrong: { name: "wrong", icon: "cross" },
  missing: { name: "missing", icon: "cross" },
  misplaced: { name: "out of order", icon: "swap" },
} as const;

export function stepId(step: number): string {
  return `step-${step}`;
}

/** The item that a finding is about. */
export function findingId({ checklist, findings }: Result, finding: Finding): string {
  const step = checklist.find((each) => each.step === finding.step);
  if (!step) return `finding-${findings.indexOf(finding)}`;
  const fact = step.facts.findIndex(({ text, status }) => status !== "found" && text === finding.expected);
  return fact < 0 ? stepId(step.step) : `${stepId(step.step)}-${fact}`;
}

/** Each step followed by its facts, then the findings that belong to no step. */
export function itemsOf(result: Result): Item[] {
  // A gap that did not cost the answer its pass is a caution, not a fault.
  const fault = result.verdict === "pass" ? "warn" : "bad";
  const cited = new Map(result.findings.map((finding) => [findingId(result, finding), finding.span]));
  const checked = (id: string, { status, referenceSpan, span }: Omit<CheckedStep, "step" | "facts">) =>
    ({
      id,
      status,
      tone: status === "found" ? "good" : fault,
      inReference: referenceSpan,
      inAnswer: span ?? cited.get(id),
    }) as const;
  const items = result.checklist.flatMap((step): Item[] => {
    const parent = stepId(step.step);
    const facts = step.facts.map(
      (fact, index): Item => ({ ...checked(`${parent}-${index}`, fact), level: "fact", name: fact.text, parent }),
    );
    return [{ ...checked(parent, step), level: "step", name: `Step ${step.step}` }, ...facts];
  });
  const general = [...cited].filter(([id]) => id.startsWith("finding-"));
  return [
    ...items,
    ...general.map(
      ([id, inAnswer]): Item => ({ id, level: "step", name: "Finding", status: "wrong", tone: fault, inAnswer }),
    ),
  ];
}

export function highlightsIn(side: "inReference" | "inAnswer", items: readonly Item[]): Highlight[] {
  return items.flatMap((item) => {
    const span = item[side];
    return span ? [{ ...item, span }] : [];
  });
}
