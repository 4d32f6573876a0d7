import type { ReactNode } from "react";
import { Problem } from "../../components/layout.tsx";
import { apiPath, call } from "../../data/server.ts";
import { reportedRun, source } from "../../data/source.ts";
import { useAction } from "../../data/use-action.ts";
import { useLoad } from "../../data/use-load.ts";
import { LabelForm, labelText } from "../review/label-form.tsx";

interface Props {
  readonly runId: string;
  readonly rowKey: string;
  /** While the answer on the screen is still the one before. */
  readonly locked: boolean;
}

/** A person's label on the answer, beside the grader's verdict. */
export function OwnReview({ runId, rowKey, locked }: Props): ReactNode {
  const { value: reviews, reload } = useLoad(runId, () => source.reviews(runId));
  const { error, run } = useAction();
  const label = reviews?.labels.find(({ key }) => key === rowKey);
  if (!reviews || (reportedRun && !label)) return null;
  const remove = (): void => run(() => call(apiPath(["runs", runId, "labels", rowKey]), "DELETE").then(reload));
  return (
    <section className="card review-bar" aria-label="Review">
      <p role="status">
        <strong>{label ? `${labelText(label)}.` : "Would you send this answer?"}</strong>{" "}
        <span className="muted">
          {reportedRun && label?.note}
          {!reportedRun &&
            !label?.sampled &&
            "A hand-picked label counts toward agreement, but not toward the corrected pass rate."}
        </span>
      </p>
      {error && <Problem>{error}</Problem>}
      {!reportedRun && (
        <LabelForm
          key={rowKey}
          runId={runId}
          rowKey={rowKey}
          label={label}
          sampled={false}
          locked={locked}
          onSaved={reload}
        >
          {label && (
            <button type="button" className="button" onClick={remove}>
              Remove label
            </button>
          )}
        </LabelForm>
      )}
    </section>
  );
}
