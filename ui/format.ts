import type { Usage } from "../src/core/answer.ts";
import type { FindingKind } from "../src/core/grade.ts";
import type { ScoreValue } from "../src/core/scorer.ts";
import type { Interval, Summary } from "../src/core/summary.ts";
import { counted, signed as plainSigned } from "../src/text/figures.ts";
import { KIND_NAMES } from "../src/text/wording.ts";

/** Making a format costs far more than using it. */
const PERCENT = new Intl.NumberFormat("en", { style: "percent", maximumFractionDigits: 1 });

export function count(value: number): string {
  return value.toLocaleString("en");
}

export function percent(share: number | null): string {
  return share === null ? "–" : PERCENT.format(share);
}

export function percentRange([low, high]: Interval): string {
  return `${percent(low)} to ${percent(high)}`;
}

/** With a true minus sign, which is as wide as the plus. */
export function signed(value: number, digits: number): string {
  return plainSigned(value, digits).replace("-", "−");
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
  const tokens = counted(inputTokens + outputTokens, "token");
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
