import type { Usage } from "./answer.ts";
import type { Signature } from "./signature.ts";

/** Start and end in UTF-16 code units, as `String.prototype.slice` takes them. */
export type Span = readonly [start: number, end: number];

export type FindingKind =
  | "FACT_MISMATCH"
  | "FACT_MISSING"
  | "STEP_MISSING"
  | "STEP_REVERSAL"
  | "CONTRADICTION"
  | "REFUSAL"
  | "EMPTY_ANSWER"
  | "LOW_SIMILARITY";

export interface Finding {
  readonly kind: FindingKind;
  /** A fail has at least one blocking finding, and a pass has none. */
  readonly blocking: boolean;
  /** One sentence for a person. */
  readonly message: string;
  /** The checklist item, from 1. */
  readonly step?: number;
  readonly expected?: string;
  readonly found?: string;
  /** The evidence in the answer. For something missing, the passage that comes closest. */
  readonly span?: Span;
}

export interface CheckedFact {
  readonly text: string;
  readonly referenceSpan: Span;
  readonly status: "found" | "wrong" | "missing";
  /** In the answer. */
  readonly span?: Span;
}

/** One step or claim of the reference, ticked against the answer. */
export interface CheckedStep {
  readonly step: number;
  readonly text: string;
  readonly referenceSpan: Span;
  readonly status: "found" | "wrong" | "missing" | "misplaced";
  /** In the answer. */
  readonly span?: Span;
  readonly facts: readonly CheckedFact[];
}

/** What an LLM judge said in one task, kept so that a person can audit it. */
export interface JudgeReply {
  readonly task: string;
  readonly text: string;
  readonly usage?: Usage;
  readonly cached?: boolean;
}

export interface Grade {
  readonly verdict: "pass" | "fail";
  /** 0..1: how likely an expert would accept the answer. */
  readonly score: number;
  /** Blocking ones first, the gravest at the top. */
  readonly findings: readonly Finding[];
  readonly checklist: readonly CheckedStep[];
  readonly replies?: readonly JudgeReply[];
}

export interface GradeInput {
  readonly question: string;
  readonly reference: string;
  readonly answer: string;
}

export interface Grader {
  readonly signature: Signature;
  /** Throws when no verdict can be had; that makes an error row, never a fail. */
  grade(input: GradeInput, signal: AbortSignal): Promise<Grade>;
  close?(): Promise<void>;
}

/** The findings that fail the answer. */
export function blockingOf(findings: readonly Finding[]): Finding[] {
  return findings.filter((finding) => finding.blocking);
}
