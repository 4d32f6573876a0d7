import type { ReactNode } from "react";
import type { RunHeader } from "../../src/reports/run-view.ts";
import { percent, percentRange } from "../format.ts";
import { href } from "../route.ts";

const GRID = [0, 0.25, 0.5, 0.75, 1];
const MAX_NAMED = 8;

export interface TrendPoint {
  readonly run: RunHeader;
  readonly rate: number;
  readonly interval: readonly [number, number];
}

/** Pass rates with their intervals, oldest first. Coordinates are percentages, so text keeps its size at any width. */
export function Trend({ points }: { readonly points: readonly TrendPoint[] }): ReactNode {
  const x = (index: number): string => `${6 + (94 * (index + 0.5)) / points.length}%`;
  const y = (rate: number): string => `${100 - rate * 100}%`;
  const named = points.length <= MAX_NAMED;
  return (
    <div className="trend">
      <svg aria-label="Pass rate by run">
        {GRID.map((rate) => (
          <g key={rate} className="grid">
            <line x1="40" x2="100%" y1={y(rate)} y2={y(rate)} />
            <text x="32" y={y(rate)} dy="4">
              {percent(rate)}
            </text>
          </g>
        ))}
        {points.map(({ run, rate }, index) => {
          // Pass rates on different questions make no trend.
          const ahead = points.findIndex((other, at) => at > index && other.run.dataset === run.dataset);
          const next = points[ahead];
          return (
            next && <line key={run.id} className="path" x1={x(index)} y1={y(rate)} x2={x(ahead)} y2={y(next.rate)} />
          );
        })}
        {points.map(({ run, rate, interval }, index) => (
          <a key={run.id} href={href(["runs", run.id])}>
            <title>{`${run.name}: ${percent(rate)} (${percentRange(interval)})`}</title>
            <line className="whisker" x1={x(index)} x2={x(index)} y1={y(interval[0])} y2={y(interval[1])} />
            <circle cx={x(index)} cy={y(rate)} r="5" />
            {named && (
              <text x={x(index)} y={y(interval[1])} dy="-10" textAnchor="middle">
                {percent(rate)}
              </text>
            )}
          </a>
        ))}
      </svg>
      {named && (
        <div className="names" aria-hidden="true">
          {points.map(({ run }) => (
            <span key={run.id}>{run.name}</span>
          ))}
        </div>
      )}
    </div>
  );
}
