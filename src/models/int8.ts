import { existsSync } from "node:fs";
import { type FileHandle, open, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { InputError, messageOf } from "../core/errors.ts";
import { cacheFolder, type ModelAccess, withLock } from "./access.ts";
import type { Graph } from "./onnx-graph.ts";
import { readFloats, readWeights, type StoredTensor, type Weights, weightsHeader } from "./safetensors.ts";

const FORMAT = 2;
const EXACT_INPUTS = 32;

/**
 * A copy of the weights, made once in the cache, with the layers' matrices in int8. `X.weight` becomes `X.int8`
 * (transposed) and a `X.scale` for each output. A feed-forward block's second matrix has a few huge weights that would
 * drown the rest of their rows, so the inputs `X.outliers` that they belong to keep their floats, in `X.exact`.
 */
export async function int8Weights(weights: Weights, stamp: string, access: ModelAccess): Promise<Weights> {
  const folder = join(cacheFolder(access), "int8");
  const path = join(folder, `${stamp}-${FORMAT}.safetensors`);
  try {
    if (!existsSync(path)) await withLock(folder, access.signal, async () => existsSync(path) || write(weights, path));
  } catch (error) {
    access.signal?.throwIfAborted();
    throw new InputError(
      `Cannot prepare ${weights.path}: ${messageOf(error)}. Set ANSWERKEY_CACHE to a writable folder.`,
    );
  }
  return readWeights(path);
}

/** `input` times the matrix `name`. Each token is rounded on its own scale, as a few are far larger than the rest. */
export function int8Product(graph: Graph, weights: Weights, input: string, name: string): string {
  const extreme = (operator: string): string => graph.op(operator, [input, graph.integers(1)]);
  const largest = graph.op("Max", [
    extreme("ReduceMax"),
    graph.op("Neg", [extreme("ReduceMin")]),
    graph.scalar("F32", 1e-20),
  ]);
  const step = graph.op("Div", [largest, graph.scalar("F32", 127)]);
  const [one, zero] = [graph.scalar("F32", 1), graph.scalar("U8", 128)];
  const rounded = graph.op("QuantizeLinear", [graph.op("Mul", [input, graph.op("Reciprocal", [step])]), one, zero]);
  const factors = [rounded, graph.weight(`${name}.int8`), one, graph.weight(`${name}.scale`), zero];
  const product = graph.op("Mul", [graph.op("com.microsoft.MatMulIntegerToFloat", factors), step]);
  if (!weights.tensors.has(`${name}.exact`)) return product;
  const outliers = graph.op("Gather", [input, graph.weight(`${name}.outliers`)], { axis: 1 });
  return graph.op("Gemm", [outliers, graph.weight(`${name}.exact`), product]);
}

/** The matrix `name` in floats again, a column for each output. For products of constants, which are computed once. */
export function widenedMatrix(graph: Graph, name: string): string {
  return graph.op("Mul", [graph.op("Cast", [graph.weight(`${name}.int8`)], { to: 1 }), graph.weight(`${name}.scale`)]);
}

function isLayerMatrix(name: string, { shape }: StoredTensor): boolean {
  return name.includes(".layer.") && shape.length === 2;
}

function exactCount({ shape: [outputs = 0, inputs = 0] }: StoredTensor): number {
  return inputs > outputs ? Math.min(EXACT_INPUTS, outputs) : 0;
}

function layout(name: string, tensor: StoredTensor): [string, Omit<StoredTensor, "offset">][] {
  if (!isLayerMatrix(name, tensor)) return [[name, tensor]];
  const [outputs = 0, inputs = 0] = tensor.shape;
  const exact = exactCount(tensor);
  const parts = {
    int8: { dtype: "I8", shape: [inputs, outputs], bytes: inputs * outputs },
    scale: { dtype: "F32", shape: [outputs], bytes: 4 * outputs },
    outliers: { dtype: "I32", shape: [exact], bytes: 4 * exact },
    exact: { dtype: "F32", shape: [exact, outputs], bytes: 4 * exact * outputs },
  };
  return Object.entries(parts).flatMap(([key, part]) => (part.bytes > 0 ? [[name.replace(/weight$/, key), part]] : []));
}

async function write(weights: Weights, path: string): Promise<void> {
  const source = await open(weights.path);
  async function* contents(): AsyncIterable<Uint8Array> {
    yield weightsHeader([...weights.tensors].flatMap(([name, tensor]) => layout(name, tensor)));
    for (const [name, tensor] of weights.tensors) {
      yield* isLayerMatrix(name, tensor) ? quantize(await readFloats(source, tensor), tensor) : slices(source, tensor);
    }
  }
  await writeFile(`${path}.part`, contents()).finally(() => source.close());
  await rename(`${path}.part`, path);
}

async function* slices(source: FileHandle, { offset, bytes }: StoredTensor): AsyncIterable<Uint8Array> {
  const buffer = Buffer.alloc(Math.min(bytes, 1 << 22));
  for (let done = 0; done < bytes; done += buffer.length) {
    const { bytesRead } = await source.read(buffer, 0, Math.min(buffer.length, bytes - done), offset + done);
    yield buffer.subarray(0, bytesRead);
  }
}

/** The parts of `layout`, in its order. */
function quantize(matrix: Float32Array, tensor: StoredTensor): Uint8Array[] {
  const [outputs = 0, inputs = 0] = tensor.shape;
  const outliers = largestColumns(matrix, inputs, exactCount(tensor));
  const exact = new Float32Array(outliers.length * outputs);
  const rounded = new Int8Array(matrix.length);
  const scales = new Float32Array(outputs);
  for (let output = 0; output < outputs; output++) {
    const row = matrix.subarray(output * inputs, (output + 1) * inputs);
    outliers.forEach((input, index) => {
      exact[index * outputs + output] = row[input] ?? 0;
      row[input] = 0;
    });
    let largest = 1e-20;
    for (let input = 0; input < inputs; input++) largest = Math.max(largest, Math.abs(row[input] ?? 0));
    scales[output] = largest / 127;
    for (let input = 0; input < inputs; input++) {
      rounded[input * outputs + output] = Math.floor(((row[input] ?? 0) * 127) / largest + 0.5);
    }
  }
  return [rounded, scales, outliers, exact].map(({ buffer }) => new Uint8Array(buffer));
}

function largestColumns(matrix: Float32Array, columns: number, count: number): Int32Array {
  const sizes = new Float32Array(count > 0 ? columns : 0);
  for (let start = 0; start < matrix.length; start += columns) {
    for (let column = 0; column < sizes.length; column++) {
      sizes[column] = Math.max(sizes[column] ?? 0, Math.abs(matrix[start + column] ?? 0));
    }
  }
  return Int32Array.from([...sizes.keys()].sort((a, b) => (sizes[b] ?? 0) - (sizes[a] ?? 0)).slice(0, count));
}
