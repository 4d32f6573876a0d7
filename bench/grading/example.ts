import type { GradeInput } from "../../src/core/grade.ts";
import type { Reading } from "../../src/grading/reading.ts";

/** An answer that someone has accepted or rejected. */
export interface Example extends GradeInput {
  readonly id: string;
  readonly set: string;
  /** Answers to one question are always held out together. */
  readonly questionId: string;
  readonly label: boolean;
  /** The assistant, or the kind of answer. */
  readonly kind: string;
  readonly reading?: Reading;
}
