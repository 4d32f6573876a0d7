import type { Architecture } from "./architecture.ts";
import type { Graph } from "./onnx-graph.ts";
import type { Feed } from "./runtime-worker.ts";

interface Projections {
  readonly query: string;
  readonly key: string;
}

/**
 * DeBERTa's disentangled attention (He et al., 2021): what content-to-position and position-to-content add to each
 * head's scores. Only the distances that occur in the text are multiplied out.
 */
export function relativeBias(
  graph: Graph,
  { heads, width }: Architecture,
  content: Projections,
  relative: Projections,
  scale: number,
): string {
  const byHead = (rows: string, perm: readonly number[]): string =>
    graph.op("Transpose", [graph.op("Reshape", [rows, graph.integers(1, -1, heads, width / heads)])], { perm });
  const used = (rows: string): string =>
    graph.op("Gather", [graph.op("Mul", [rows, graph.scalar("F32", scale)]), graph.input("buckets", "I32")]);
  const term = (query: string, key: string, axis: number): string => {
    const scores = graph.op("MatMul", [byHead(query, [0, 2, 1, 3]), byHead(key, [0, 2, 3, 1])]);
    return graph.op("GatherElements", [scores, graph.input("distances", "I32")], { axis });
  };
  return graph.op("Add", [term(content.query, used(relative.key), 3), term(used(relative.query), content.key, 2)]);
}

/** `buckets` lists the rows of the distance table in use; `distances` points into it for each head and pair of tokens. */
export function relativeFeeds({ heads, buckets = 0, maxTokens }: Architecture, length: number): Record<string, Feed> {
  const near = buckets / 2;
  const rowOf = (distance: number): number => {
    const size = Math.abs(distance);
    const far = Math.ceil((Math.log(size / near) / Math.log((maxTokens - 1) / near)) * (near - 1)) + near;
    return buckets + (size <= near ? distance : Math.sign(distance) * far);
  };
  const lowest = rowOf(1 - length);
  const descending = Int32Array.from({ length: 2 * length - 1 }, (_, index) => rowOf(length - 1 - index) - lowest);
  const distances = new Int32Array(heads * length * length);
  for (let row = 0; row < heads * length; row++) {
    const start = length - 1 - (row % length);
    distances.set(descending.subarray(start, start + length), row * length);
  }
  return {
    buckets: { data: Int32Array.from({ length: rowOf(length - 1) - lowest + 1 }, (_, index) => lowest + index) },
    distances: { data: distances, shape: [1, heads, length, length] },
  };
}
