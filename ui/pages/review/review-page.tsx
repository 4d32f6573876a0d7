import { type ReactNode, useState } from "react";
import type { Reviews, RunView } from "../../../src/reports/run-view.ts";
import { counted } from "../../../src/text/figures.ts";
import { Empty, Loaded, PageHead } from "../../components/layout.tsx";
import { useShortcuts } from "../../components/use-shortcuts.ts";
import { apiPath } from "../../data/server.ts";
import { source } from "../../data/source.ts";
import { useLoad } from "../../data/use-load.ts";
import { href } from "../../route.ts";
import { Sheet } from "../case/sheet.tsx";
import { Reviewed } from "../run/headlines.tsx";
import { LabelForm } from "./label-form.tsx";
import { LabelList } from "./label-list.tsx";

/** Nothing is ticked or highlighted, so that the grader's opinion cannot sway the reviewer's. */
const UNMARKED: readonly never[] = [];

interface Props {
  readonly view: RunView;
  readonly reviews: Reviews;
  readonly onSaved: () => void;
}

function Queue({ view: { run }, reviews: { queue, labels }, onSaved }: Props): ReactNode {
  // The answers labelled or skipped in this visit, and how far back among them the reviewer has stepped.
  const [{ passed, back }, setPlace] = useState({ passed: [] as readonly string[], back: 0 });
  const key = back ? passed.at(-back) : queue.find((each) => !passed.includes(each));
  const loading = useLoad(`${key}`, async () => (key ? source.result(run.id, key) : null));
  const forward = (): void => {
    if (key) setPlace(back ? { passed, back: back - 1 } : { passed: [...passed, key], back });
    scrollTo(0, 0);
  };
  const backward = back < passed.length ? () => setPlace({ passed, back: back + 1 }) : undefined;
  useShortcuts({ s: forward, b: backward });
  const backButton = (
    <button type="button" className="button" disabled={!backward} onClick={backward}>
      Back <kbd>B</kbd>
    </button>
  );
  if (!key) {
    return (
      <div className="card">
        <Empty title="Nothing left to review">
          <p>Any answers that you skipped come up again when you next open this page.</p>
          {backButton}
        </Empty>
      </div>
    );
  }
  return (
    <div className="stack queue">
      <Loaded from={loading}>{(result) => result && <Sheet result={result} items={UNMARKED} />}</Loaded>
      <section className="card review-bar floating" aria-label="Your review">
        <LabelForm
          key={key}
          runId={run.id}
          rowKey={key}
          label={labels.find((label) => label.key === key)}
          sampled
          // A key pressed before the next answer is on the screen must not label it unseen.
          locked={loading.stale || !loading.value}
          onSaved={() => {
            forward();
            onSaved();
          }}
        >
          <button type="button" className="button" onClick={forward}>
            Skip <kbd>S</kbd>
          </button>
          {backButton}
        </LabelForm>
      </section>
    </div>
  );
}

export function ReviewPage({ view }: Pick<Props, "view">): ReactNode {
  const { run } = view;
  const loading = useLoad(run.id, () => source.reviews(run.id));
  const labelled = loading.value?.labels.length ?? 0;
  return (
    <>
      <PageHead
        title="Would you send this answer?"
        above={<a href={href(["runs", run.id])}>{run.name}</a>}
        below="Answers come in random order. The grader's verdict stays hidden until you have given yours."
      >
        {labelled > 0 && (
          <a className="button" href={apiPath(["runs", run.id, "labels.jsonl"])} download>
            Export {counted(labelled, "label")}
          </a>
        )}
      </PageHead>
      <Loaded from={loading}>
        {(reviews) => (
          <>
            <Queue view={view} reviews={reviews} onSaved={loading.reload} />
            <div className="tiles top-aligned">
              <Reviewed reviews={reviews} />
              <LabelList view={view} labels={reviews.labels} />
            </div>
          </>
        )}
      </Loaded>
    </>
  );
}
