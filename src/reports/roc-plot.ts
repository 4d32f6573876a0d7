import { type Benchmark, POOLED } from "../analysis/benchmark.ts";
import { groupBy } from "../core/group-by.ts";
import { excerpt } from "../text/excerpt.ts";
import { BENCH_MARK } from "./bench-tables.ts";
import { xmlText } from "./escape.ts";

type Curve = Benchmark["curves"][number];

const SIDE = 320;
const MARGIN = { left: 60, top: 44, bottom: 56 };
const PANEL_WIDTH = 690;
const LEGEND_LINE = 19;
/** Okabe and Ito's palette, which colour-blind readers can tell apart. Dashes take over when it runs out. */
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];
const DASHES = ["none", "7 3", "2 3", "8 3 2 3"];

/** One panel of ROC curves for each dataset and one for the pool, as a self-contained SVG. */
export function rocPlot({ curves }: Benchmark): string {
  const methods = [...new Set(curves.map(({ method }) => method))];
  const groups = groupBy(curves, ({ dataset }) => dataset);
  const panels = [...groups].filter(([dataset]) => dataset !== POOLED || groups.size > 2);
  const columns = Math.min(2, panels.length);
  const panelHeight = MARGIN.top + Math.max(SIDE, (methods.length + 1) * LEGEND_LINE) + MARGIN.bottom;
  const [width, height] = [columns * PANEL_WIDTH, Math.ceil(panels.length / columns) * panelHeight];
  const drawn = panels.flatMap(([dataset, own], index) => [
    `<g transform="translate(${(index % columns) * PANEL_WIDTH + MARGIN.left} ${Math.floor(index / columns) * panelHeight + MARGIN.top})">`,
    ...axes(dataset === POOLED ? "All datasets, pooled" : dataset),
    ...own
      .toSorted((a, b) => (b.auc ?? 0) - (a.auc ?? 0))
      .map((curve, rank) => line(curve, methods.indexOf(curve.method), rank))
      .reverse(),
    "</g>",
  ]);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="sans-serif" font-size="12" fill="#222">`,
    `<title>${BENCH_MARK}: ROC curves</title>`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    ...drawn,
    "</svg>\n",
  ].join("\n");
}

function axes(title: string): string[] {
  const ticks = [0, 0.2, 0.4, 0.6, 0.8, 1].flatMap((tick) => [
    `<path d="M${tick * SIDE} 0V${SIDE}M0 ${tick * SIDE}H${SIDE}" stroke="#e6e6e6"/>`,
    `<text x="${tick * SIDE}" y="${SIDE + 16}" text-anchor="middle">${tick}</text>`,
    `<text x="-7" y="${SIDE - tick * SIDE + 4}" text-anchor="end">${tick}</text>`,
  ]);
  return [
    `<text y="-14" font-size="15" font-weight="bold">${xmlText(excerpt(title, 40))}</text>`,
    ...ticks,
    `<path d="M0 ${SIDE}L${SIDE} 0" stroke="#bbb"/>`,
    `<text x="${SIDE / 2}" y="${SIDE + 36}" text-anchor="middle">Rejected answers passed (false positive rate)</text>`,
    `<text transform="translate(-40 ${SIDE / 2}) rotate(-90)" text-anchor="middle">Accepted answers passed (true positive rate)</text>`,
    `<text x="${SIDE + 54}" y="8" font-weight="bold">AUC</text>`,
  ];
}

/** A curve with its entry in the legend. Points that fall on one pixel are drawn once. */
function line({ method, auc, points }: Curve, style: number, rank: number): string {
  const pixels = points.map(
    (point) => `L${Math.round(point.falsePositiveRate * SIDE)} ${Math.round((1 - point.truePositiveRate) * SIDE)}`,
  );
  const y = 4 + (rank + 1) * LEGEND_LINE;
  const path = `M0 ${SIDE}${[...new Set(pixels)].join("")}M${SIDE + 20} ${y}h26`;
  const dash = DASHES[Math.floor(style / COLOURS.length) % DASHES.length];
  return [
    `<path d="${path}" fill="none" stroke="${COLOURS[style % COLOURS.length]}" stroke-width="1.8" stroke-dasharray="${dash}"/>`,
    `<text x="${SIDE + 54}" y="${y + 4}">${auc?.toFixed(3) ?? "-"}</text>`,
    `<text x="${SIDE + 96}" y="${y + 4}">${xmlText(excerpt(method, 34))}</text>`,
  ].join("");
}
