import type { ReactNode } from "react";
import type { Interval } from "../../src/core/summary.ts";

interface Props {
  readonly value: number;
  readonly interval: Interval;
  readonly scale: Interval;
  readonly labels: readonly string[];
}

/** An estimate as a dot on its interval. The same figures always stand beside it in words. */
export function RangeBar({ value, interval: [low, high], scale: [min, max], labels }: Props): ReactNode {
  const place = (point: number): number => (100 * (point - min)) / (max - min);
  return (
    <div className="range" aria-hidden="true">
      <div className="track">
        {min < 0 && <span className="zero" style={{ left: `${place(0)}%` }} />}
        <span className="band" style={{ left: `${place(low)}%`, right: `${100 - place(high)}%` }} />
        <span className="dot" style={{ left: `${place(value)}%` }} />
      </div>
      <div className="axis">
        {labels.map((label) => (
          <span key={label}>{label}</span>
        ))}
      </div>
    </div>
  );
}

export function RateBar({ rate, interval }: { readonly rate: number; readonly interval: Interval }): ReactNode {
  return <RangeBar value={rate} interval={interval} scale={[0, 1]} labels={["0%", "100%"]} />;
}
