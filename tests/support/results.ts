import type { Result } from "../../src/core/result.ts";

const VERDICTS = { P: "pass", F: "fail", E: "error" } as const;

/** One result for each letter of `verdicts` (P, F or E), with ids q1, q2... */
export function results(verdicts: string, change: (position: number) => Partial<Result> = () => ({})): Result[] {
  return [...verdicts].map((letter, position) => {
    const verdict = VERDICTS[letter as keyof typeof VERDICTS];
    const failed = verdict === "fail";
    return {
      id: `q${position + 1}`,
      position,
      repeat: 1,
      attempt: 1,
      question: `Question ${position + 1}?`,
      reference: { text: "Use port 8443." },
      answer: verdict === "error" ? null : `Use port ${failed ? 8080 : 8443}.`,
      verdict,
      score: { pass: 0.9, fail: 0.1, error: null }[verdict],
      scores: {},
      kinds: failed ? ["FACT_MISMATCH"] : [],
      findings: failed ? [{ kind: "FACT_MISMATCH", blocking: true, step: 1, message: "Says 8080, not 8443." }] : [],
      checklist: [],
      metadata: {},
      ...(verdict === "error" && { error: "HTTP 500" }),
      ...change(position),
    };
  });
}
