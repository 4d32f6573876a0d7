import type { Grade, GradeInput, Grader } from "../core/grade.ts";
import { fingerprint, type Signature } from "../core/signature.ts";
import type { ModelAccess } from "../models/access.ts";
import { buildChecklist } from "./checklist.ts";
import { readByRules } from "./evidence.ts";
import { DEFAULT_MODELS, type LocalModels } from "./local-models.ts";
import type { LlmReader } from "./reading.ts";
import { DEFAULT_THRESHOLD, decide, gradeEmpty } from "./verdict.ts";
import { addReading } from "./verified-reading.ts";
import { WEIGHTS } from "./weights.ts";

/** Raise it when a change to the checks could move a score. New weights change the signature by themselves. */
const VERSION = 1;

export interface GraderOptions extends ModelAccess {
  readonly reader: "rules" | "local";
  /** An answer passes when its score reaches this. */
  readonly threshold?: number;
  /** It takes the place of the local models, so nothing is downloaded. */
  readonly llm?: LlmReader;
  readonly models?: Partial<LocalModels>;
}

export async function openGrader({ reader, threshold, llm, models, ...access }: GraderOptions): Promise<Grader> {
  const chosen = { ...DEFAULT_MODELS, ...models };
  const local =
    reader === "local" && !llm ? await (await import("./local-reader.ts")).openLocalReader(chosen, access) : undefined;
  const weights = WEIGHTS[llm ? "llm" : reader];
  const model = local ? `${chosen.embedding} + ${chosen.entailment}` : llm?.signature.model;
  const signature: Signature = {
    name: llm?.signature.name ?? reader,
    version: `${VERSION}.${fingerprint([weights, llm?.signature.version]).slice(0, 6)}`,
    ...(model && { model }),
    options: { ...llm?.signature.options, ...(threshold !== undefined && { threshold }) },
  };
  async function grade(input: GradeInput, signal: AbortSignal): Promise<Grade> {
    const checklist = buildChecklist(input.reference);
    if (input.answer.trim() === "") return gradeEmpty(checklist);
    const reading = await llm?.read(input, checklist, signal);
    const byRules = readByRules(input);
    const evidence = reading ? addReading(byRules, reading) : local ? await local.read(byRules, signal) : byRules;
    const graded = decide(evidence, weights, threshold ?? DEFAULT_THRESHOLD);
    return reading ? { ...graded, replies: reading.replies } : graded;
  }
  return { signature, grade, close: async () => local?.close() };
}
