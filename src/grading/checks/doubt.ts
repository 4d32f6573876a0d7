import type { Finding } from "../../core/grade.ts";
import type { KeyFact } from "../checklist.ts";

export type Topic = "step" | "fact" | "value" | "swap" | "polarity" | "order" | "refusal";

/** Something that may be wrong with an answer. Fitted weights turn its signs into the chance that an expert minds. */
export interface Doubt {
  readonly topic: Topic;
  /** Measurements, mostly from 0 to 1. */
  readonly signs: Readonly<Record<string, number>>;
  readonly finding: Omit<Finding, "blocking">;
  readonly fact?: KeyFact;
}

const LONGEST_QUOTE = 90;

/** A piece of text on one line, for a message. */
export function quote(text: string): string {
  const line = text
    .slice(0, 2 * LONGEST_QUOTE)
    .replaceAll("**", "")
    .replace(/\s+/g, " ")
    .trim();
  return `"${line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE - 1)}…` : line}"`;
}
