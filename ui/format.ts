import type { Usage } from "../src/core/answer.ts";
import type { FindingKind } from "../src/core/grade.ts";
import type { ScoreValue } from "../src/core/scorer.ts";
import type { Interval, Summary } from "../src/core/summary.ts";

export const KIND_NAMES: Readonly<Record<FindingKind, string>> = {
  FACT_MISMATCH: "Wrong fact",
  FACT_MISSING: "Missing fact",
  STEP_MISSING: "Missing step",
  STEP_REVERSAL: "Wrong order",
  CONTRADICTION: "Contradiction",
  REFUSAL: "Declined to answer",
  EMPTY_ANSWER: "Empty answer",
  LOW_SIMILARITY: "Low similarity",
};

export function count(value: number): string {
  return value.toLocaleString("en");
}

export function plural(value: number, noun: string): string {
  return `${count(value)} ${noun}${value === 1 ? "" : "s"}`;
}

export function percent(share: number | null): string {
  return share === null ? "–" : share.toLocaleString("en", { style: "percent", maximumFractionDigits: 1 });
}

export function percentRange([low, high]: Interval): string {
  return `${percent(low)} to ${percent(high)}`;
}

export function signed(value: number, digits: number): string {
  const size = Math.abs(value).toFixed(digits);
  return Number(size) === 0 ? size : `${value < 0 ? "−" : "+"}${size}`;
}

export function pValue(p: number): string {
  return p < 0.001 ? "p < 0.001" : `p = ${p.toLocaleString("en")}`;
}

export function scoreText(value: ScoreValue | null | undefined): string {
  if (typeof value === "number") return value.toFixed(2);
  if (typeof value === "boolean") return value ? "yes" : "no";
  return value ?? "–";
}

export function duration(milliseconds: number): string {
  return milliseconds < 1000 ? `${Math.round(milliseconds)}\u00A0ms` : `${(milliseconds / 1000).toFixed(1)}\u00A0s`;
}

export function usageText({ inputTokens, outputTokens, usd }: Usage): string {
  const tokens = plural(inputTokens + outputTokens, "token");
  return usd === undefined ? tokens : `$${usd < 0.1 ? usd.toPrecision(2) : usd.toFixed(2)} for ${tokens}`;
}

export function dateTime(instant: string): string {
  return new Date(instant).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

/** The kinds of failure in a run, the most frequent first. */
export function kindsOf({ kinds }: Summary): { kind: FindingKind; name: string; answers: number }[] {
  return (Object.keys(kinds) as FindingKind[])
    .map((kind) => ({ kind, name: KIND_NAMES[kind], answers: kinds[kind] ?? 0 }))
    .sort((a, b) => b.answers - a.answers);
}

/** A solution without a title of its own bears its number as one. */
export function solutionName(id: string, title?: string): string {
  const numbered = `Solution ${id}`;
  return title && title !== numbered ? `${numbered}: ${title}` : numbered;
}
