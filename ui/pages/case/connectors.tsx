import { type ReactNode, useLayoutEffect, useRef, useState } from "react";
import type { Item } from "./evidence.ts";
import { marksOf, useLinking } from "./linking.tsx";

type Extent = readonly [top: number, bottom: number];

interface Connector {
  readonly item: Item;
  readonly from: Extent;
  readonly to: Extent;
}

function extentOf(marks: readonly Element[], origin: number): Extent | undefined {
  const [first, last] = [marks[0], marks.at(-1)];
  return first && last && [first.getBoundingClientRect().top - origin, last.getBoundingClientRect().bottom - origin];
}

function middle([top, bottom]: Extent): number {
  return (top + bottom) / 2;
}

function measure(gutter: Element, sheet: Element, items: readonly Item[]): Connector[] {
  const origin = gutter.getBoundingClientRect().top;
  return items.flatMap((item) => {
    if (item.level !== "step") return [];
    const from = extentOf(marksOf(sheet, "reference", item.id), origin);
    const to = extentOf(marksOf(sheet, "answer", item.id), origin);
    return from && to ? [{ item, from, to }] : [];
  });
}

/** Draws a line from each step of the reference to its passage in the answer. Steps out of order cross. */
export function Connectors({ items }: { readonly items: readonly Item[] }): ReactNode {
  const gutter = useRef<HTMLDivElement>(null);
  const [connectors, setConnectors] = useState<readonly Connector[]>([]);
  const { active } = useLinking();
  useLayoutEffect(() => {
    const element = gutter.current;
    const sheet = element?.parentElement;
    if (!element || !sheet) return undefined;
    const observer = new ResizeObserver(() => setConnectors(measure(element, sheet, items)));
    observer.observe(sheet);
    return () => observer.disconnect();
  }, [items]);
  const activeStep = items.find(({ id }) => id === active)?.parent ?? active;
  return (
    <div ref={gutter} className="connectors">
      <svg aria-hidden="true">
        {connectors.map(({ item, from, to }) => (
          <g key={item.id} className={`${item.tone} ${item.status}${item.id === activeStep ? " active" : ""}`}>
            <path className="ends" d={`M2 ${from.join("V")}M54 ${to.join("V")}`} />
            <path d={`M2 ${middle(from)}C28 ${middle(from)} 28 ${middle(to)} 54 ${middle(to)}`} />
          </g>
        ))}
      </svg>
    </div>
  );
}
