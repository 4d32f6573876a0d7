import type { GradeInput, JudgeReply } from "../core/grade.ts";
import type { Signature } from "../core/signature.ts";
import type { Checklist } from "./checklist.ts";

/** What an LLM says it read in an answer. These are claims: the grader holds them against the answer's text. */
export interface Reading {
  /** ClozeFact: for each of `Checklist.facts`, what the answer says in its place, or null. Absent when switched off. */
  readonly fills?: readonly (string | null)[];
  /** StepRestore: the numbers of the steps that the answer gives, in its order. Absent when switched off. */
  readonly stepOrder?: readonly number[];
  readonly replies: readonly JudgeReply[];
}

export interface LlmReader {
  readonly signature: Signature;
  /** Throws when no valid reading can be had. */
  read(input: GradeInput, checklist: Checklist, signal: AbortSignal): Promise<Reading>;
}
