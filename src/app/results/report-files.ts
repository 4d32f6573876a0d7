import { join } from "node:path";
import type { Run } from "../../core/run.ts";
import { localTime } from "../../reports/facts.ts";
import type { Settings } from "../settings/schema.ts";

const DEFAULT_FOLDER = "reports";

/** The reports that a finished run leaves under a timestamp. The run's id keeps two in one second apart. */
export function timestampedReports({ reportDir, skipReport, exportExcel }: Settings, run: Run): string[] {
  const stamp = localTime(new Date()).replace(/[-:]/g, "").replace(" ", "_");
  const stem = join(reportDir ?? DEFAULT_FOLDER, `evaluation_report_${stamp}_${run.id}`);
  const wantsText = !skipReport && (reportDir !== undefined || run.spec.dataset.solutionCount !== undefined);
  return [...(wantsText ? [`${stem}.txt`] : []), ...(exportExcel ? [`${stem}.xlsx`] : [])];
}
