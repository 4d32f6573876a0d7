import type { Case } from "../core/case.ts";
import { FatalError, messageOf } from "../core/errors.ts";
import type { Grade, Grader } from "../core/grade.ts";
import type { Failed, Outcome, Scored } from "../core/outcome.ts";
import type { Assessment } from "../core/result.ts";
import type { Signatures } from "../core/run.ts";
import type { Measurement, Scorer } from "../core/scorer.ts";

/** Grades and scores one answer. */
export interface Assessor {
  readonly signatures: Signatures;
  /** What succeeded in an `earlier` assessment of the same answer is kept. */
  assess(item: Case, answer: string, signal: AbortSignal, earlier?: Assessment): Promise<Assessment>;
  close(): Promise<void>;
}

export function createAssessor(grader: Grader, scorers: readonly Scorer[]): Assessor {
  return {
    signatures: { grader: grader.signature, scorers: scorers.map((scorer) => scorer.signature) },

    async assess(item, answer, signal, earlier) {
      const kept = earlier?.grade.status === "scored" ? earlier : undefined;
      const seconds = { ...kept?.seconds };
      const { reference, grade } =
        kept ?? (await timed(seconds, "verdict", () => gradeAgainstBest(grader, item, answer, signal)));
      const references = item.references.map(({ text }) => text);
      const input = {
        question: item.question,
        answer,
        reference: references[reference] ?? "",
        references,
        metadata: item.metadata,
      };
      const measurements: Record<string, Outcome<Measurement>> = {};
      // A row without a verdict stays outside every mean.
      for (const scorer of grade.status === "scored" ? scorers : []) {
        const before = kept?.measurements[scorer.signature.name];
        const score = (): ReturnType<Scorer["score"]> =>
          timed(seconds, scorer.signature.name, () => scorer.score(input, signal));
        measurements[scorer.signature.name] =
          before && before.status !== "failed" ? before : await attempt(score, signal);
      }
      return { reference, grade, measurements, seconds };
    },

    async close() {
      await Promise.all([grader, ...scorers].map((part) => part.close?.()));
    },
  };
}

/** An answer needs to satisfy any one reference, so the best grade stands. */
async function gradeAgainstBest(
  grader: Grader,
  { question, references }: Case,
  answer: string,
  signal: AbortSignal,
): Promise<Pick<Assessment, "reference" | "grade">> {
  let reference = 0;
  const grade = await attempt(async (): Promise<Scored<Grade>> => {
    const grades: Grade[] = [];
    for (const { text } of references) grades.push(await grader.grade({ question, reference: text, answer }, signal));
    const best = grades.reduce((a, b) => (rank(b) > rank(a) ? b : a));
    const replies = grades.flatMap((each) => each.replies ?? []);
    reference = grades.indexOf(best);
    return { status: "scored", value: replies.length > 0 ? { ...best, replies } : best };
  }, signal);
  return { reference, grade };
}

function rank(grade: Grade): number {
  return grade.score + (grade.verdict === "pass" ? 1 : 0);
}

async function timed<T>(seconds: Record<string, number>, name: string, work: () => Promise<T>): Promise<T> {
  const start = performance.now();
  const value = await work();
  seconds[name] = Math.round(1000 * (performance.now() - start)) / 1e6;
  return value;
}

/** Turns an error into an outcome, unless it concerns the whole run. */
async function attempt<T>(work: () => Promise<T>, signal: AbortSignal): Promise<T | Failed> {
  try {
    return await work();
  } catch (error) {
    if (signal.aborted || error instanceof FatalError) throw error;
    return { status: "failed", error: messageOf(error) };
  }
}
