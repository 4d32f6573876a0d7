import type { ReactNode } from "react";
import { count } from "../format.ts";
import { setQuery } from "../route.ts";
import { Icon } from "./icon.tsx";

export interface Page<T> {
  /** From 1. */
  readonly number: number;
  readonly first: number;
  readonly total: number;
  readonly items: readonly T[];
}

/** The page that an address asks for, or the nearest one that exists. */
export function pageOf<T>(all: readonly T[], wanted: string | undefined, size: number): Page<T> {
  const number = Math.max(1, Math.min(Math.floor(Number(wanted)) || 1, Math.ceil(all.length / size)));
  const first = (number - 1) * size;
  return { number, first, total: all.length, items: all.slice(first, first + size) };
}

interface StepProps {
  readonly label: string;
  readonly icon: "left" | "right";
  /** Absent at either end. */
  readonly onClick: (() => void) | undefined;
}

export function StepButton({ label, icon, onClick }: StepProps): ReactNode {
  return (
    <button
      type="button"
      className="button square"
      aria-label={label}
      title={label}
      disabled={!onClick}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}

interface Props {
  readonly page: Page<unknown>;
  /** The id of the element where a page starts. */
  readonly top: string;
  readonly children?: ReactNode;
}

export function Pager({ page: { number, first, total, items }, top, children }: Props): ReactNode {
  const last = first + items.length;
  if (items.length === total) return null;
  const turn = (by: number) => (): void => {
    setQuery({ page: `${number + by}` });
    document.getElementById(top)?.scrollIntoView();
  };
  return (
    <div className="pager">
      {children}
      <span className="muted">
        {count(first + 1)}–{count(last)} of {count(total)}
      </span>
      <StepButton label="Previous page" icon="left" onClick={first > 0 ? turn(-1) : undefined} />
      <StepButton label="Next page" icon="right" onClick={last < total ? turn(1) : undefined} />
    </div>
  );
}
