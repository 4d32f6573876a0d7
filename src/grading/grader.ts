import type { Grade, GradeInput, Grader } from "../core/grade.ts";
import { fingerprint, type Signature } from "../core/signature.ts";
import type { ModelAccess } from "../models/access.ts";
import { buildChecklist } from "./checklist.ts";
import { compare, gatherEvidence } from "./evidence.ts";
import type { LlmReader } from "./reading.ts";
import { DEFAULT_THRESHOLD, decide, gradeEmpty } from "./verdict.ts";
import { WEIGHTS } from "./weights.ts";

export interface GraderOptions extends ModelAccess {
  /** With `llm`, use `rules`: that needs no download. */
  readonly reader: "rules" | "local";
  /** An answer passes when its score reaches this. */
  readonly threshold?: number;
  readonly llm?: LlmReader;
}

export async function openGrader({ reader, threshold, llm }: GraderOptions): Promise<Grader> {
  const weights = WEIGHTS.rules;
  const signature: Signature = {
    name: llm?.signature.name ?? reader,
    version: `1.${fingerprint([weights, llm?.signature.version]).slice(0, 6)}`,
    ...(llm && { model: llm.signature.model }),
    options: { ...llm?.signature.options, ...(threshold !== undefined && { threshold }) },
  };
  async function grade(input: GradeInput, signal: AbortSignal): Promise<Grade> {
    const checklist = buildChecklist(input.reference);
    if (input.answer.trim() === "") return gradeEmpty(checklist);
    const reading = await llm?.read(input, checklist, signal);
    const graded = decide(gatherEvidence(compare(input)), weights, threshold ?? DEFAULT_THRESHOLD);
    return reading ? { ...graded, replies: reading.replies } : graded;
  }
  return { signature, grade };
}
