import type { Report } from "../core/run.ts";

export interface ReportFormat {
  render(report: Report): AsyncIterable<string | Uint8Array>;
  /** Whether a file that starts with `head` is an earlier report in this format, and so may be replaced. */
  isReport(head: string, path: string): boolean | Promise<boolean>;
}
