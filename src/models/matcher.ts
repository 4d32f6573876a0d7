import type { ModelAccess } from "./access.ts";
import { createGraph } from "./onnx-graph.ts";
import { openSession } from "./session.ts";

export interface Matcher {
  /** For each unit vector of `a`, its highest cosine with one of `b`; and the same for each of `b`. */
  best(a: Float32Array, b: Float32Array): Promise<[ofA: Float32Array, ofB: Float32Array]>;
  close(): Promise<void>;
}

/** Vectors compared at once on each side, which bounds the memory that two long texts take. */
const TILE = 2048;

export async function openMatcher(width: number, access: ModelAccess): Promise<Matcher> {
  const graph = createGraph();
  const cosines = graph.op("Gemm", [graph.input("a", "F32"), graph.input("b", "F32")], { transB: 1 });
  const highest = (axis: number): string => graph.op("ReduceMax", [cosines, graph.integers(axis)]);
  const session = await openSession<"ofA" | "ofB">(graph.finish({ ofA: highest(1), ofB: highest(0) }), access);
  const tile = (vectors: Float32Array, from: number): { data: Float32Array; shape: number[] } => {
    const data = vectors.subarray(from * width, (from + TILE) * width);
    return { data, shape: [data.length / width, width] };
  };
  return {
    async best(a, b) {
      const ofA = new Float32Array(a.length / width).fill(-1);
      const ofB = new Float32Array(b.length / width).fill(-1);
      for (let i = 0; i < ofA.length; i += TILE) {
        for (let j = 0; j < ofB.length; j += TILE) {
          const found = await session.run({ a: tile(a, i), b: tile(b, j) });
          raise(ofA.subarray(i), found.ofA);
          raise(ofB.subarray(j), found.ofB);
        }
      }
      return [ofA, ofB];
    },
    close: session.close,
  };
}

function raise(highest: Float32Array, found: Float32Array): void {
  found.forEach((value, index) => {
    highest[index] = Math.max(highest[index] ?? -1, value);
  });
}
