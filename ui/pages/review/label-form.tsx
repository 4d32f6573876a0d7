import { type ReactNode, useRef, useState } from "react";
import type { KeyedLabel } from "../../../src/reports/run-view.ts";
import type { LabelRequest } from "../../../src/server/api.ts";
import { Icon } from "../../components/icon.tsx";
import { Problem } from "../../components/layout.tsx";
import { useShortcuts } from "../../components/use-shortcuts.ts";
import { apiPath, call } from "../../data/server.ts";
import { useAction } from "../../data/use-action.ts";

export function labelText({ accepted, sampled }: KeyedLabel): string {
  return `${accepted ? "Accepted" : "Rejected"} ${sampled ? "in the random sample" : "as a hand-picked case"}`;
}

interface Props {
  readonly runId: string;
  readonly rowKey: string;
  readonly label: KeyedLabel | undefined;
  /** Whether the queue drew this answer. */
  readonly sampled: boolean;
  readonly locked: boolean;
  readonly onSaved: () => void;
  /** Further buttons. */
  readonly children?: ReactNode;
}

const CHOICES = [
  { accepted: true, name: "Accept", tone: "good", icon: "tick" },
  { accepted: false, name: "Reject", tone: "bad", icon: "cross" },
] as const;

export function LabelForm({ runId, rowKey, label, sampled, locked, onSaved, children }: Props): ReactNode {
  const field = useRef<HTMLInputElement>(null);
  const [note, setNote] = useState(label?.note ?? "");
  const { error, run } = useAction();
  const store = (accepted: boolean): Promise<unknown> =>
    call(apiPath(["runs", runId, "labels", rowKey]), "PUT", { accepted, note, sampled } satisfies LabelRequest);
  const decide = (accepted: boolean): void => {
    if (!locked) run(() => store(accepted).then(onSaved));
  };
  useShortcuts({ a: () => decide(true), r: () => decide(false), n: () => field.current?.focus() });
  return (
    <>
      {error && <Problem>{error}</Problem>}
      <input
        ref={field}
        aria-label="Note"
        placeholder="Add a note (N)"
        maxLength={2000}
        value={note}
        onChange={(event) => setNote(event.target.value)}
        onKeyDown={({ key, currentTarget }) => (key === "Enter" || key === "Escape") && currentTarget.blur()}
        onBlur={() => label && !sampled && note !== label.note && decide(label.accepted)}
      />
      {CHOICES.map(({ accepted, name, tone, icon }) => (
        <button
          key={name}
          type="button"
          className={`button ${tone}`}
          aria-pressed={label?.accepted === accepted}
          onClick={() => decide(accepted)}
        >
          <Icon name={icon} /> {name} <kbd>{name[0]}</kbd>
        </button>
      ))}
      {children}
    </>
  );
}
