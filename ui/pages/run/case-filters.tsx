import type { ReactNode } from "react";
import type { Summary } from "../../../src/core/summary.ts";
import { Icon } from "../../components/icon.tsx";
import { Segments, Select } from "../../components/inputs.tsx";
import { count, kindsOf } from "../../format.ts";
import { type Route, setQuery } from "../../route.ts";

interface Props {
  readonly summary: Summary;
  readonly query: Route["query"];
}

export function CaseFilters({ summary, query }: Props): ReactNode {
  const { total, passed, failed, errors, categories } = summary;
  const set = (name: string) => (value: string) => setQuery({ [name]: value, page: "" });
  const verdicts = [
    ["", `All ${count(total)}`],
    ["fail", `Failed ${count(failed)}`],
    ["pass", `Passed ${count(passed)}`],
    ...(errors ? [["error", `No verdict ${count(errors)}`] as const] : []),
  ] as const;
  const kinds = kindsOf(summary).map(({ kind, name }) => [kind, name] as const);
  const removable = (name: string, text: string): ReactNode => (
    <button type="button" className="button" title="Remove this filter" onClick={() => set(name)("")}>
      {text} <Icon name="cross" />
    </button>
  );
  return (
    <div className="filters">
      <input
        id="search"
        type="search"
        aria-label="Search cases"
        placeholder="Search questions and answers"
        value={query.q ?? ""}
        onChange={(event) => set("q")(event.target.value)}
      />
      <Segments label="Verdict" options={verdicts} value={query.verdict} onChange={set("verdict")} />
      {kinds.length > 0 && (
        <Select
          label="Kind of failure"
          options={[["", "Any failure"], ...kinds]}
          value={query.kind}
          onChange={set("kind")}
        />
      )}
      {categories.length > 0 && (
        <Select
          label="Category"
          options={[["", "Any category"], ...categories.map(({ name }) => [name, name] as const)]}
          value={query.category}
          onChange={set("category")}
        />
      )}
      {query.solution && removable("solution", `Solution ${query.solution}`)}
      {query.change && removable("change", query.change === "fixed" ? "Fixed" : "Regressed")}
    </div>
  );
}
