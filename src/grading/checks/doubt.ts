import type { Finding, Span } from "../../core/grade.ts";
import { clip } from "../../text/excerpt.ts";
import type { KeyFact } from "../checklist.ts";

/** The rules raise the first line, the local models the second, and an LLM the third. */
// biome-ignore format: grouped by reader
export type Topic =
  | "step" | "fact" | "value" | "swap" | "substitution" | "polarity" | "order" | "refusal" | "overall"
  | "conflict"
  | "fill" | "omission" | "reordering";

/** Measurements, mostly from 0 to 1. More is worse, so those that speak for the answer are negative. */
export type Signs = Readonly<Record<string, number>>;

/** Something that may be wrong with an answer. Fitted weights turn its signs into the chance that an expert minds. */
export interface Doubt {
  readonly topic: Topic;
  readonly signs: Signs;
  readonly finding: Omit<Finding, "blocking">;
  /** The least chance that it is a fault, whatever the weights say. */
  readonly atLeast?: number;
  readonly fact?: KeyFact;
  /** The sentence of the reference that is in question. */
  readonly claim?: number;
}

/** As `atLeast`, it is enough to fail an answer. */
export const DECISIVE = 0.6;

/** The finding that the answer has other words, at `span`, in the place of the expected ones. */
export function mismatch(step: number, expected: string, answer: string, span: Span): Doubt["finding"] {
  const found = answer.slice(...span);
  const message = `The answer says ${quote(found)} where the reference says ${quote(expected)}.`;
  return { kind: "FACT_MISMATCH", message, step, expected, found, span };
}

const LONGEST_QUOTE = 90;

/** A piece of text on one line and without its full stop, for a message. A long one is cut between words. */
export function quote(text: string): string {
  const line = text
    .slice(0, 2 * LONGEST_QUOTE)
    .replaceAll("**", "")
    .replace(/\s+/g, " ")
    .trim();
  const short = clip(line, LONGEST_QUOTE).replace(/ \S{0,20}…$/, "…");
  return `"${short.replace(/[.。]$/, "")}"`;
}
