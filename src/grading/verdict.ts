import type { CheckedFact, CheckedStep, Finding, FindingKind, Grade } from "../core/grade.ts";
import { groupBy } from "../core/group-by.ts";
import type { Checklist } from "./checklist.ts";
import type { Doubt } from "./checks/doubt.ts";
import type { Evidence } from "./evidence.ts";
import { acceptance, chancesOf, type Weights } from "./score.ts";

export const DEFAULT_THRESHOLD = 0.5;

/** A doubt this likely is worth telling, even about an answer that passes. */
const NOTABLE = 0.25;
/** A doubt this likely is a reason for a fail, even when a graver one exists. */
const GRAVE = 0.4;
/** A doubt less likely than this is no fault, even when a strict threshold fails the answer. */
const FAINT = 0.04;

interface Weighed extends Doubt {
  readonly chance: number;
}

/** Turns any reader's evidence into a score, a verdict and the findings that explain it. */
export function decide(evidence: Evidence, weights: Weights, threshold: number): Grade {
  const chances = chancesOf(evidence, weights);
  const score = evidence.comparison.identical ? 1 : Math.round(acceptance(chances) * 1e4) / 1e4;
  const passed = score >= threshold;
  const weighed = evidence.doubts.map((doubt, index) => ({ ...doubt, chance: chances[index] ?? 0 }));
  const specific = weighed.filter(({ topic }) => topic !== "overall");
  const gravest = specific.reduce((most, { chance }) => Math.max(most, chance), 0);
  const least = passed ? NOTABLE : Math.max(FAINT, Math.min(NOTABLE, gravest / 2));
  const told = evidence.comparison.identical ? [] : distinct(specific.filter(({ chance }) => chance >= least));
  // A fail always has a reason. Where no single fault stands out, it is the answer's distance from the reference.
  const reasons = passed || told.length > 0 ? told : weighed.filter(({ topic }) => topic === "overall");
  const grave = Math.min(GRAVE, (reasons[0]?.chance ?? 0) * 0.75);
  const findings = inReadingOrder(
    reasons.map(({ finding, chance }) => ({ ...finding, blocking: !passed && chance >= grave })),
  );
  return { verdict: passed ? "pass" : "fail", score, findings, checklist: tick(evidence, told) };
}

/** The gravest kind first, and within a kind by step. */
function inReadingOrder(findings: readonly Finding[]): Finding[] {
  const groups = groupBy(findings, ({ blocking, kind }) => `${blocking} ${kind}`);
  return [...groups.values()].flatMap((group) => group.sort((a, b) => (a.step ?? 0) - (b.step ?? 0)));
}

/** The grade of an answer that says nothing. No reader is asked. */
export function gradeEmpty({ steps }: Checklist): Grade {
  const findings: Finding[] = [
    { kind: "EMPTY_ANSWER", blocking: true, message: "The answer is empty.", step: 1, span: [0, 0] },
  ];
  const checklist = steps.map(
    ({ step, text, span, facts }): CheckedStep => ({
      step,
      text,
      referenceSpan: span,
      status: "missing",
      facts: facts.map((fact) => ({ text: fact.text, referenceSpan: fact.span, status: "missing" })),
    }),
  );
  return { verdict: "fail", score: 0, findings, checklist };
}

/** One finding for each fault, the gravest first. A finding that explains another takes its place and its weight. */
function distinct(doubts: readonly Weighed[]): Weighed[] {
  const refusal = doubts.find(({ finding, chance }) => finding.kind === "REFUSAL" && chance >= GRAVE);
  if (refusal) return [refusal, ...distinct(doubts.filter((doubt) => doubt !== refusal))];
  const told = [...groupBy(doubts, ({ finding }) => finding.step).values()].flatMap((ofStep) => {
    const kept = new Map<Weighed, number>();
    for (const doubt of ofStep.toSorted((a, b) => precedence(b) - precedence(a) || b.chance - a.chance)) {
      const cause = [...kept.keys()].find((other) => explains(other, doubt)) ?? doubt;
      kept.set(cause, Math.max(kept.get(cause) ?? 0, doubt.chance));
    }
    return [...kept].map(([doubt, chance]) => ({ ...doubt, chance }));
  });
  return told.sort((a, b) => b.chance - a.chance);
}

/** From the vaguest finding to the most exact, which can explain those before it. */
const EXACTNESS = ["conflict", "FACT_MISSING", "STEP_MISSING", "substitution"];

function precedence({ topic, finding: { kind } }: Weighed): number {
  const place = EXACTNESS.findIndex((name) => name === topic || name === kind);
  return place < 0 ? EXACTNESS.length : place;
}

function explains(cause: Weighed, { topic, finding, fact, chance }: Weighed): boolean {
  if (topic === "conflict") return cause.finding.kind !== "STEP_REVERSAL" && cause.chance > chance / 3;
  if (topic === "substitution" && cause.finding.kind === "CONTRADICTION") return true;
  if (topic === "swap" && cause.topic === "swap") return true;
  if (fact && fact === cause.fact) return true;
  if (finding.kind === "STEP_MISSING") return cause.finding.kind !== "STEP_REVERSAL" && cause.chance > chance / 2;
  if (finding.kind === "FACT_MISSING")
    return cause.finding.kind === "STEP_MISSING" || cause.finding.kind === "CONTRADICTION";
  return !fact && finding.kind === cause.finding.kind;
}

const STATUSES: Partial<Record<FindingKind, CheckedStep["status"]>> = {
  STEP_MISSING: "missing",
  STEP_REVERSAL: "misplaced",
};

/** The checklist, marked with the findings and with where the rest was found. */
function tick({ comparison: { answer }, placements, sightings }: Evidence, told: readonly Weighed[]): CheckedStep[] {
  const byStep = groupBy(
    told.filter(({ finding }) => finding.kind !== "REFUSAL"),
    ({ finding }) => finding.step,
  );
  const seen = new Map(sightings.map(({ fact, occurrences }) => [fact.span, occurrences[0]]));
  return placements.map(({ item, mentions }): CheckedStep => {
    const { step, text, span: referenceSpan, facts } = item.step;
    const doubts = byStep.get(step) ?? [];
    const kind = doubts[0]?.finding.kind;
    const status = kind ? (STATUSES[kind] ?? "wrong") : "found";
    const span = status === "missing" ? undefined : answer.sentences[mentions[0]?.clause.sentence ?? -1];
    const checked = facts.map((fact): CheckedFact => {
      const finding = doubts.find((doubt) => doubt.fact?.span === fact.span)?.finding;
      const base = { text: fact.text, referenceSpan: fact.span };
      if (finding?.kind === "FACT_MISMATCH") return { ...base, status: "wrong", span: finding.span };
      const occurrence = seen.get(fact.span);
      const found = !finding && (seen.has(fact.span) ? (occurrence?.share ?? 0) >= 0.5 : status !== "missing");
      return found ? { ...base, status: "found", span: occurrence?.span } : { ...base, status: "missing" };
    });
    return { step, text, referenceSpan, status, span, facts: checked };
  });
}
