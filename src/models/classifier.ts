import { type ModelOptions, openTransformer } from "./transformer.ts";

/** A cross-encoder, such as one trained on natural language inference. */
export interface Classifier {
  readonly labels: readonly string[];
  /** For each pair, the probability of each label. Of a pair that overflows the window, the longer text is cut. */
  classify(pairs: readonly (readonly [string, string])[]): Promise<number[][]>;
  close(): Promise<void>;
}

export async function openClassifier(model: string, options: Omit<ModelOptions, "layer"> = {}): Promise<Classifier> {
  const { architecture, tokenizer, run, close } = await openTransformer(model, "labels", options);
  const { start, end } = tokenizer;
  // RoBERTa, the family whose positions start late, also doubles the separator.
  const separator = architecture.firstPosition > 0 ? [end, end] : [end];
  const room = architecture.maxTokens - separator.length - 2;
  return {
    labels: architecture.labels,
    async classify(pairs) {
      const results: number[][] = [];
      for (const pair of pairs) {
        const [a, b] = [tokenizer.encode(pair[0]), tokenizer.encode(pair[1])];
        const first = a.slice(0, Math.max(room - b.length, Math.ceil(room / 2)));
        const opening = [start, ...first, ...separator];
        results.push([...(await run([...opening, ...b.slice(0, room - first.length), end], opening.length))]);
      }
      return results;
    },
    close,
  };
}
