import type { Slot } from "./result.ts";

/** A reviewer's opinion of one answer. It stands beside the grader's verdict and never changes it. */
export interface Label extends Slot {
  readonly accepted: boolean;
  /** The review queue drew this answer. False for one that the reviewer picked. */
  readonly sampled: boolean;
  readonly note: string;
}
