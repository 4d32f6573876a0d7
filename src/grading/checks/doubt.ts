import type { Finding } from "../../core/grade.ts";
import type { KeyFact } from "../checklist.ts";

/** The rules raise the first line, the local models the second, and an LLM the third. */
// biome-ignore format: grouped by reader
export type Topic =
  | "step" | "fact" | "value" | "swap" | "polarity" | "order" | "refusal" | "overall"
  | "conflict"
  | "fill" | "omission" | "reordering";

/** Measurements, mostly from 0 to 1. More is worse, so those that speak for the answer are negative. */
export type Signs = Readonly<Record<string, number>>;

/** Something that may be wrong with an answer. Fitted weights turn its signs into the chance that an expert minds. */
export interface Doubt {
  readonly topic: Topic;
  readonly signs: Signs;
  readonly finding: Omit<Finding, "blocking">;
  readonly fact?: KeyFact;
  /** The sentence of the reference that is in question. */
  readonly claim?: number;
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
