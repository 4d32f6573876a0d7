import type { Tokenizer } from "./tokenizer.ts";
import { type ModelOptions, openTransformer } from "./transformer.ts";

export interface SentenceEncoder {
  /** A unit vector for each text: the mean of its tokens, as far as the model's window reaches. */
  embed(texts: readonly string[]): Promise<Float32Array[]>;
  close(): Promise<void>;
}

export interface TokenEncoder {
  readonly tokenizer: Tokenizer;
  /** Equal only when the same tokens give the same vectors. */
  readonly stamp: string;
  /** The length of a vector. */
  readonly width: number;
  /** How many tokens of a text fit one window. */
  readonly capacity: number;
  /**
   * Unit vectors, one after another: the start token's, one for each of `ids`, and the end token's.
   * A text that is longer than a window is read in several, which overlap so that every token has context.
   */
  embed(ids: readonly number[], signal?: AbortSignal): Promise<Float32Array>;
  close(): Promise<void>;
}

/** Tokens that a window reads beyond each end of the part that it answers for. */
const CONTEXT_SHARE = 1 / 16;

export async function openSentenceEncoder(model: string, options: ModelOptions = {}): Promise<SentenceEncoder> {
  const { architecture, tokenizer, run, close } = await openTransformer(model, "sentence", options);
  return {
    async embed(texts) {
      const vectors: Float32Array[] = [];
      for (const text of texts) {
        const ids = tokenizer.encode(text).slice(0, architecture.maxTokens - 2);
        vectors.push(await run([tokenizer.start, ...ids, tokenizer.end]));
      }
      return vectors;
    },
    close,
  };
}

export async function openTokenEncoder(model: string, options: ModelOptions = {}): Promise<TokenEncoder> {
  const { architecture, tokenizer, stamp, run, close } = await openTransformer(model, "tokens", options);
  const { width } = architecture;
  const capacity = architecture.maxTokens - 2;
  const context = Math.floor(capacity * CONTEXT_SHARE);
  return {
    tokenizer,
    stamp,
    width,
    capacity,
    async embed(ids, signal) {
      const window = (part: readonly number[]): Promise<Float32Array> =>
        run([tokenizer.start, ...part, tokenizer.end], undefined, signal);
      if (ids.length <= capacity) return window(ids);
      const vectors = new Float32Array((ids.length + 2) * width);
      const step = Math.ceil(ids.length / Math.ceil(ids.length / (capacity - 2 * context)));
      for (let from = 0; from < ids.length; from += step) {
        const first = Math.max(from - context, 0);
        const rows = await window(ids.slice(first, from + step + context));
        // Each window overwrites the tail of the one before, which lacked context on its right.
        const skipped = from === 0 ? 0 : 1 + from - first;
        vectors.set(rows.subarray(skipped * width), (first + skipped) * width);
      }
      return vectors;
    },
    close,
  };
}

/** The cosine of two unit vectors. */
export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += (a[index] ?? 0) * (b[index] ?? 0);
  return sum;
}
