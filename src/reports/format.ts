import type { Comparison } from "../analysis/compare.ts";
import type { Gate } from "../analysis/gate.ts";
import type { Report } from "../core/run.ts";

/** What was concluded from a run this time. It is not stored, because it depends on the settings. */
export interface Conclusions {
  readonly gates?: readonly Gate[];
  /** With the baseline. */
  readonly comparison?: Comparison;
}

export interface ReportFormat {
  render(report: Report, conclusions?: Conclusions): AsyncIterable<string | Uint8Array>;
  /** Whether a file that starts with `head` is an earlier report in this format, and so may be replaced. */
  isReport(head: string, path: string): boolean | Promise<boolean>;
}
