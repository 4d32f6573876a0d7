import { basename } from "node:path";
import { BinaryWriter, WireType } from "@bufbuild/protobuf/wire";
import { tensorOf, type Weights } from "./safetensors.ts";

/** An integer unless it is wrapped as `{ float }`. */
type Attribute = number | readonly number[] | { readonly float: number };
type Field = readonly [number: number, value: number | string | Uint8Array];

/** `TensorProto.DataType`, by safetensors' names. Field numbers below are from onnx.proto. */
const DATA_TYPES = { F32: 1, U8: 2, I8: 3, I32: 6, I64: 7, F16: 10, BF16: 16 } as const;
type DataType = keyof typeof DATA_TYPES;

/** Values are passed around by name. An operator written `com.microsoft.X` is one of ONNX Runtime's fused ones. */
export interface Graph {
  input(name: string, type: DataType): string;
  /** A tensor of the weights file, or only these rows of it, widened to 32 bits where it is stored in 16. */
  weight(name: string, rows?: string): string;
  cast(value: string, type: DataType): string;
  integers(...values: number[]): string;
  scalar(type: "F32" | "U8", value: number): string;
  op(type: string, inputs: readonly string[], attributes?: Readonly<Record<string, Attribute>>): string;
  /** The ONNX model that gives these values, under these names. */
  finish(outputs: Readonly<Record<string, string>>): Uint8Array;
}

export function createGraph(weights: Weights = { path: "", tensors: new Map() }): Graph {
  const fields: Field[] = [[2, "answerkey"]];
  const declared = new Set<string>();
  const declare = (name: string, field: number, bytes: Uint8Array): string => {
    if (!declared.has(name)) fields.push([field, bytes]);
    declared.add(name);
    return name;
  };
  const constant = (type: DataType, shape: number[], data: BigInt64Array | Float32Array | Uint8Array): string => {
    const name = `${type}[${shape}]${data}`;
    return declare(name, 5, tensor(name, type, shape, [[9, new Uint8Array(data.buffer)]]));
  };
  const op: Graph["op"] = (type, inputs, attributes = {}) => {
    const output = `${type}#${fields.length}`;
    return declare(output, 1, node(type, inputs, output, attributes));
  };
  const cast: Graph["cast"] = (value, type) => op("Cast", [value], { to: DATA_TYPES[type] });
  return {
    op,
    cast,
    input: (name, type) => declare(name, 11, valueInfo(name, type)),
    integers: (...values) => constant("I64", [values.length], BigInt64Array.from(values, BigInt)),
    scalar: (type, value) => constant(type, [], type === "F32" ? Float32Array.of(value) : Uint8Array.of(value)),
    weight(name, rows) {
      declare(name, 5, externalTensor(name, weights));
      const value = rows ? op("Gather", [name, rows]) : name;
      return tensorOf(weights, name).dtype.endsWith("F16") ? cast(value, "F32") : value;
    },
    finish(outputs) {
      for (const [name, value] of Object.entries(outputs)) {
        fields.push([1, node("Identity", [value], name, {})], [12, valueInfo(name, "F32")]);
      }
      return message(
        [1, 9],
        [8, message([1, ""], [2, 20])],
        [8, message([1, "com.microsoft"], [2, 1])],
        [7, message(...fields)],
      );
    },
  };
}

function message(...fields: readonly Field[]): Uint8Array {
  const writer = new BinaryWriter();
  for (const [number, value] of fields) {
    if (typeof value === "number") writer.tag(number, WireType.Varint).int64(value);
    else writer.tag(number, WireType.LengthDelimited).bytes(typeof value === "string" ? Buffer.from(value) : value);
  }
  return writer.finish();
}

function repeated(number: number, values: readonly Field[1][]): Field[] {
  return values.map((value) => [number, value]);
}

function valueInfo(name: string, type: DataType): Uint8Array {
  return message([1, name], [2, message([1, message([1, DATA_TYPES[type]])])]);
}

function tensor(name: string, type: DataType, shape: readonly number[], data: readonly Field[]): Uint8Array {
  return message(...repeated(1, shape), [2, DATA_TYPES[type]], [8, name], ...data);
}

function externalTensor(name: string, weights: Weights): Uint8Array {
  const stored = tensorOf(weights, name);
  const place = { location: basename(weights.path), offset: stored.offset, length: stored.bytes };
  const entries = Object.entries(place).map(([key, value]) => message([1, key], [2, String(value)]));
  return tensor(name, stored.dtype as DataType, stored.shape, [...repeated(13, entries), [14, 1]]);
}

function node(
  type: string,
  inputs: readonly string[],
  output: string,
  attributes: Record<string, Attribute>,
): Uint8Array {
  const dot = type.lastIndexOf(".");
  const encoded = Object.entries(attributes).map(([name, value]) => attribute(name, value));
  const domain = type.slice(0, Math.max(dot, 0));
  return message(...repeated(1, inputs), [2, output], [4, type.slice(dot + 1)], ...repeated(5, encoded), [7, domain]);
}

function attribute(name: string, value: Attribute): Uint8Array {
  if (typeof value === "number") return message([1, name], [3, value], [20, 2]);
  if (!("float" in value)) return message([1, name], ...repeated(8, value), [20, 7]);
  return new BinaryWriter()
    .raw(message([1, name], [20, 1]))
    .tag(2, WireType.Bit32)
    .float(value.float)
    .finish();
}
