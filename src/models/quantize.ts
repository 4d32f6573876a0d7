import { existsSync } from "node:fs";
import { type FileHandle, open, rename, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fingerprint } from "../core/signature.ts";
import { cacheFolder, type ModelAccess, withLock } from "./access.ts";
import { readFloats, readWeights, type StoredTensor, type Weights, weightsHeader } from "./safetensors.ts";

const FORMAT = 1;

/**
 * A copy of the weights, made once in the cache, in which each layer's matrix `X.weight` is int8, transposed, with
 * one `X.scale` for each output.
 */
export async function quantizedWeights(weights: Weights, access: ModelAccess): Promise<Weights> {
  const { size, mtimeMs } = await stat(weights.path);
  const folder = join(cacheFolder(access), "int8");
  const path = join(folder, `${fingerprint([FORMAT, weights.path, size, mtimeMs]).slice(0, 24)}.safetensors`);
  if (!existsSync(path)) await withLock(folder, access.signal, async () => existsSync(path) || write(weights, path));
  return readWeights(path);
}

function isLayerMatrix(name: string, { shape }: StoredTensor): boolean {
  return name.includes(".layer.") && shape.length === 2;
}

async function write(weights: Weights, path: string): Promise<void> {
  const contents = [...weights.tensors].flatMap(([name, tensor]): [string, Omit<StoredTensor, "offset">][] => {
    if (!isLayerMatrix(name, tensor)) return [[name, tensor]];
    const [outputs = 0, inputs = 0] = tensor.shape;
    return [
      [name, { dtype: "I8", shape: [inputs, outputs], bytes: inputs * outputs }],
      [name.replace(/weight$/, "scale"), { dtype: "F32", shape: [outputs], bytes: 4 * outputs }],
    ];
  });
  const source = await open(weights.path);
  const target = await open(`${path}.part`, "w");
  try {
    await writeFile(target, weightsHeader(contents));
    for (const [name, tensor] of weights.tensors) {
      await writeFile(target, isLayerMatrix(name, tensor) ? await quantize(source, tensor) : slices(source, tensor));
    }
  } finally {
    await Promise.all([source.close(), target.close()]);
  }
  await rename(`${path}.part`, path);
}

async function* slices(source: FileHandle, { offset, bytes }: StoredTensor): AsyncIterable<Uint8Array> {
  const buffer = Buffer.alloc(Math.min(bytes, 1 << 22));
  for (let done = 0; done < bytes; done += buffer.length) {
    const { bytesRead } = await source.read(buffer, 0, Math.min(buffer.length, bytes - done), offset + done);
    yield buffer.subarray(0, bytesRead);
  }
}

async function quantize(source: FileHandle, tensor: StoredTensor): Promise<Uint8Array[]> {
  const [outputs = 0, inputs = 0] = tensor.shape;
  const matrix = await readFloats(source, tensor);
  const rounded = new Int8Array(matrix.length);
  const scales = new Float32Array(outputs);
  for (let output = 0; output < outputs; output++) {
    const row = matrix.subarray(output * inputs, (output + 1) * inputs);
    let largest = 1e-20;
    for (let input = 0; input < inputs; input++) largest = Math.max(largest, Math.abs(row[input] ?? 0));
    scales[output] = largest / 127;
    for (let input = 0; input < inputs; input++) {
      rounded[input * outputs + output] = Math.floor(((row[input] ?? 0) * 127) / largest + 0.5);
    }
  }
  return [new Uint8Array(rounded.buffer), new Uint8Array(scales.buffer)];
}
