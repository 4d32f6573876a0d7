import { type FileHandle, open, realpath } from "node:fs/promises";
import * as z from "zod";
import { InputError, messageOf } from "../core/errors.ts";

/** A tensor's place in its file. */
export interface StoredTensor {
  readonly dtype: string;
  readonly shape: readonly number[];
  readonly offset: number;
  readonly bytes: number;
}

export interface Weights {
  /** Free of symbolic links, which ONNX Runtime refuses to follow out of a folder. */
  readonly path: string;
  /** By name, without the family's prefix such as `bert.`. */
  readonly tensors: ReadonlyMap<string, StoredTensor>;
}

const MAX_HEADER_BYTES = 10_000_000;
const entrySchema = z.object({ dtype: z.string(), shape: z.array(z.int()), data_offsets: z.tuple([z.int(), z.int()]) });

/** Reads the table of contents only: ONNX Runtime maps the tensors straight from the file. */
export async function readWeights(path: string): Promise<Weights> {
  const file = await open(path);
  try {
    const { size } = await file.stat();
    const headerBytes = Number((await file.read(Buffer.alloc(8), 0, 8, 0)).buffer.readBigUInt64LE());
    if (headerBytes > MAX_HEADER_BYTES) throw new Error("it is not a safetensors file, perhaps a Git LFS pointer");
    const { buffer } = await file.read(Buffer.alloc(headerBytes), 0, headerBytes, 8);
    const { __metadata__, ...entries } = JSON.parse(buffer.toString());
    const tensors = new Map<string, StoredTensor>();
    for (const [name, entry] of Object.entries(entries)) {
      const { dtype, shape, data_offsets: range } = entrySchema.parse(entry);
      if (8 + headerBytes + range[1] > size) throw new Error("it is cut short");
      tensors.set(plainName(name), { dtype, shape, offset: 8 + headerBytes + range[0], bytes: range[1] - range[0] });
    }
    return { path: await realpath(path), tensors };
  } catch (error) {
    throw new InputError(`Cannot read ${path}: ${messageOf(error)}. Delete it and fetch the model again.`);
  } finally {
    await file.close();
  }
}

function plainName(name: string): string {
  return name
    .replace(/^(bert|roberta|distilbert|deberta)\./, "")
    .replace(/\.gamma$/, ".weight")
    .replace(/\.beta$/, ".bias");
}

export function tensorOf({ path, tensors }: Weights, name: string): StoredTensor {
  const tensor = tensors.get(name);
  if (tensor) return tensor;
  throw new InputError(`${path} has no tensor ${name}. Choose a model that was made for this job.`);
}

export async function readFloats(file: FileHandle, { dtype, offset, bytes }: StoredTensor): Promise<Float32Array> {
  const { buffer } = (await file.read(new Uint8Array(bytes), 0, bytes, offset)).buffer;
  if (dtype === "F32") return new Float32Array(buffer);
  const halves = new Uint16Array(buffer);
  const bits = new Uint32Array(halves.length);
  const floats = new Float32Array(bits.buffer);
  halves.forEach((half, index) => {
    bits[index] = dtype === "BF16" ? half << 16 : ((half & 0x8000) << 16) | ((half & 0x7fff) << 13);
    // A half's exponent is biased by 15, and a float's by 127.
    if (dtype === "F16") floats[index] = (floats[index] ?? 0) * 2 ** 112;
  });
  return floats;
}

/** The bytes that open a safetensors file holding these tensors, one after another. */
export function weightsHeader(tensors: Iterable<readonly [string, Omit<StoredTensor, "offset">]>): Buffer {
  const entries: Record<string, z.infer<typeof entrySchema>> = {};
  let end = 0;
  for (const [name, { dtype, shape, bytes }] of tensors) {
    entries[name] = { dtype, shape: [...shape], data_offsets: [end, end + bytes] };
    end += bytes;
  }
  const json = JSON.stringify(entries);
  const header = Buffer.alloc(Math.ceil((8 + Buffer.byteLength(json)) / 64) * 64, " ");
  header.writeBigUInt64LE(BigInt(header.length - 8));
  header.write(json, 8);
  return header;
}
