import { withStore } from "../../app/project.ts";
import { openReport, worstFailures } from "../../app/results/report.ts";
import { runDemo } from "../../app/setup/demo.ts";
import { collect } from "../../core/collect.ts";
import type { Call } from "../call.ts";
import { print, printJson } from "../output.ts";
import { STATUS, type Status } from "../status.ts";
import { failuresView, summaryView } from "../summary-view.ts";
import { paint, table } from "../text.ts";

const NEXT = [
  ["Next", ""],
  ["answerkey view", "see each answer beside its reference, in your browser"],
  ["answerkey compare demo-before demo-after", "find out whether the difference is more than noise"],
  ["answerkey init", "start a project for your own assistant"],
];

export async function main({ project, flags }: Call): Promise<Status> {
  return withStore(project, async (database) => {
    const reports = await Promise.all((await runDemo(project, database)).map((run) => openReport(database, run)));
    if (flags.json) {
      const whole = reports.map(async ({ results, ...rest }) => ({ ...rest, results: await collect(results()) }));
      printJson({ runs: await Promise.all(whole) });
    } else {
      print(paint("dim", "Two versions of a support assistant, graded on the same example tickets.\n"));
      for (const report of reports) {
        const failures = failuresView(await worstFailures(database, report.run, 4), report.summary.failed);
        print(`${summaryView(report)}\n\n${failures}\n`);
      }
      print(table(NEXT));
    }
    return reports.some(({ summary }) => summary.errors > 0) ? STATUS.incomplete : STATUS.ok;
  });
}
