import { execFileSync } from "node:child_process";
import { packagePath } from "../../src/core/package.ts";
import { modelFolder } from "../../src/models/model-folder.ts";
import type { BertScoreValues } from "../../src/scorers/bertscore.ts";
import { bertScoreModel } from "../../src/scorers/bertscore-models.ts";

export interface Pair {
  readonly answer: string;
  readonly reference: string;
}

export interface Timing {
  /** Of scoring alone, with the model loaded. */
  readonly seconds: number;
  /** The same stretch in processor time, which other programs on the machine disturb less. */
  readonly cpuSeconds: number;
  readonly peakMiB: number;
  readonly scores: readonly BertScoreValues[];
}

export interface PeerOptions {
  readonly model?: string;
  readonly layer?: number;
  readonly idf?: boolean;
  readonly batchSize?: number;
  /** Fetches the model itself and uses its default, slower tokenizer. */
  readonly asShipped?: boolean;
}

/** On a CPU the padding in a larger batch costs more than batching saves; `bench/bertscore.ts batches` shows it. */
const FASTEST_BATCH = 1;

/** Runs Python's bert-score on the same weights, in the interpreter that `PYTHON` names. */
export async function runPeer(pairs: readonly Pair[], options: PeerOptions = {}): Promise<Timing> {
  const { model, layer = 9, idf = false, batchSize = FASTEST_BATCH, asShipped = false } = options;
  const name = bertScoreModel(model);
  const job = { pairs, model: asShipped ? name : await modelFolder(name), layer, idf, batchSize, asShipped };
  const output = execFileSync(process.env.PYTHON ?? "python3", [packagePath("bench/bertscore/peer.py")], {
    input: JSON.stringify(job),
    stdio: ["pipe", "pipe", "inherit"],
    maxBuffer: 2 ** 28,
  });
  return JSON.parse(output.toString());
}
