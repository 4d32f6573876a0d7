import { type ReactNode, useMemo, useState } from "react";
import type { KeyedLabel, RunView } from "../../../src/reports/run-view.ts";
import { Segments } from "../../components/inputs.tsx";
import { VerdictBadge } from "../../components/verdict-badge.tsx";
import { count } from "../../format.ts";
import { caseHref } from "../../route.ts";
import { labelText } from "./label-form.tsx";

const LATEST = 5;

interface Props {
  readonly view: RunView;
  readonly labels: readonly KeyedLabel[];
}

/** People's labels beside the grader's verdicts. */
export function LabelList({ view, labels }: Props): ReactNode {
  const [filter, setFilter] = useState("");
  const rows = useMemo(() => new Map(view.rows.map((row) => [row.key, row])), [view]);
  const all = labels.flatMap((label) => {
    const row = rows.get(label.key);
    return row ? [{ label, row }] : [];
  });
  if (all.length === 0) return null;
  const disputed = all.filter(({ label, row }) => row.verdict === (label.accepted ? "fail" : "pass"));
  const options = [
    ["", "Latest"],
    ["disputed", `Disagreements ${count(disputed.length)}`],
    ["all", `All ${count(all.length)}`],
  ] as const;
  const shown = filter === "disputed" ? disputed : filter ? all : all.slice(0, LATEST);
  return (
    <section className="card" aria-label="Labels">
      <div className="filters">
        <Segments label="Labels to show" options={options} value={filter} onChange={setFilter} />
      </div>
      <table className="rows">
        <thead>
          <tr>
            <th>Reviewer</th>
            <th>Grader</th>
          </tr>
        </thead>
        <tbody>
          {shown.map(({ label, row }) => (
            <tr key={label.key}>
              <td className="main">
                <a className="row-link" href={caseHref(view.run.id, row)}>
                  <span className="muted">{row.id}</span> {labelText(label)}
                </a>
                <p className="muted">{label.note}</p>
              </td>
              <td>
                <VerdictBadge verdict={row.verdict} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
