import type { CheckedFact, CheckedStep, Span } from "../core/grade.ts";
import type { Result } from "../core/result.ts";
import { similarityText, solutionText } from "../text/wording.ts";
import { findingView } from "./summary-view.ts";
import { excerpt, paint } from "./text.ts";

/** One answer's verdict, with the reference's checklist ticked against it. */
export function caseView(result: Result): string {
  if (result.score === null) return `${paint("yellow", "ERROR")} ${excerpt(result.error ?? "", 600)}`;
  const verdict = result.verdict === "pass" ? paint("green", "PASS") : paint("red", "FAIL");
  const quote = (span?: Span): string => excerpt(span ? (result.answer ?? "").slice(...span) : "", 100);
  const scores = Object.entries(result.scores).map(
    ([name, value]) => `${excerpt(name)} ${typeof value === "number" ? value.toFixed(3) : excerpt(String(value))}`,
  );
  const scorerErrors = Object.entries(result.scorerErrors ?? {}).map(([name, error]) =>
    excerpt(`${name}: ${error}`, 400),
  );
  const sections = [
    `${paint("bold", verdict)}  score ${result.score.toFixed(2)}\n${paint("dim", excerpt(result.question))}`,
    result.checklist.flatMap((step) => stepLines(step, quote)).join("\n"),
    result.findings.map(findingView).join("\n"),
    [...scores, ...scorerErrors].join("\n"),
    result.similarity && `Similarity thresholds: ${similarityText(result.similarity)}`,
  ];
  return sections.filter(Boolean).join("\n\n");
}

/** All that happened to one case: what was sent, what came back, how it was graded, and any retry. */
export function detailView(result: Result): string {
  const { id, attempt, retries = [] } = result;
  const fields = {
    Sent: result.prompt,
    Answer: result.answer,
    "Best solution": solutionText(result),
    "Error message": result.reference.errorMessage,
    "Improved prompt": retries.length === 0 && result.improvedPrompt,
  };
  const lines = Object.entries(fields).flatMap(([name, text]) =>
    text ? `${paint("dim", name)} ${excerpt(text, 600)}` : [],
  );
  const title = paint("bold", `── ${excerpt(id, 60)}${attempt > 1 ? ", retry" : ""} ──`);
  return [[title, ...lines].join("\n"), caseView(result), ...retries.map(detailView)].join("\n\n");
}

function stepLines(step: CheckedStep, quote: (span?: Span) => string): string[] {
  const note = step.status === "found" ? "" : paint("yellow", ` (${step.status})`);
  const factLine = (fact: CheckedFact): string => {
    const instead = fact.status === "wrong" && fact.span ? `: the answer has "${quote(fact.span)}"` : "";
    return `     ${mark(fact.status)} ${excerpt(fact.text, 80)}${instead}`;
  };
  return [
    `${mark(step.status)} ${step.step}. ${excerpt(step.text.replaceAll("**", ""))}${note}`,
    ...(step.span && step.status !== "missing" ? [paint("dim", `     "${quote(step.span)}"`)] : []),
    ...step.facts.map(factLine),
  ];
}

function mark(status: CheckedStep["status"]): string {
  return status === "found" ? paint("green", "✓") : paint("red", "✗");
}
