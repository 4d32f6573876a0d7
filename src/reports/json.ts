import { VERSION } from "../core/package.ts";
import type { Report } from "../core/run.ts";
import type { ReportFormat } from "./format.ts";

/** One result to a line, so that a baseline kept in git gives a readable diff. `extra` adds top-level fields. */
export async function* renderJson({ run, summary, results }: Report, extra: object = {}): AsyncGenerator<string> {
  const opening = JSON.stringify({ answerkey: VERSION, run, summary, ...extra }, null, 2);
  yield `${opening.slice(0, -"\n}".length)},\n  "results": [`;
  let separator = "";
  for await (const result of results()) {
    yield `${separator}\n    ${JSON.stringify(result)}`;
    separator = ",";
  }
  yield "\n  ]\n}\n";
}

export const format: ReportFormat = { render: renderJson, isReport: (head) => /^\{\s*"answerkey":/.test(head) };
