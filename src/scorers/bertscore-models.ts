import { existsSync } from "node:fs";
import type { Architecture } from "../models/architecture.ts";

export type Baseline = readonly [precision: number, recall: number, f1: number];

export interface Tuning {
  readonly layer: number;
  /** At that layer, on English text; on Chinese for the Chinese model. */
  readonly baseline?: Baseline;
}

const DEFAULT_MODEL = "google-bert/bert-base-uncased";

/** As published with BERTScore (Zhang et al., 2020), whose layers agree best with human judgements of WMT16. */
const TUNED: Readonly<Record<string, Tuning>> = {
  [DEFAULT_MODEL]: { layer: 9, baseline: [0.35375935, 0.3537393, 0.35219112] },
  "google-bert/bert-large-uncased": { layer: 18, baseline: [0.4278576, 0.42786714, 0.42646673] },
  "google-bert/bert-base-multilingual-cased": { layer: 9, baseline: [0.6320527, 0.6320019, 0.63146895] },
  "google-bert/bert-base-chinese": { layer: 8, baseline: [0.54804957, 0.5480091, 0.54755783] },
  "FacebookAI/roberta-base": { layer: 10, baseline: [0.8146725, 0.8146619, 0.814463] },
  "FacebookAI/roberta-large": { layer: 17, baseline: [0.83150584, 0.8314941, 0.83122575] },
  "FacebookAI/roberta-large-mnli": { layer: 19, baseline: [0.6901594, 0.69018, 0.6896288] },
  "FacebookAI/xlm-roberta-base": { layer: 9, baseline: [0.81658614, 0.8165717, 0.81639785] },
  "FacebookAI/xlm-roberta-large": { layer: 17, baseline: [0.85291016, 0.8529066, 0.8525485] },
  "distilbert/distilroberta-base": { layer: 5, baseline: [0.84732, 0.84759504, 0.8473319] },
  "distilbert/distilbert-base-uncased": { layer: 5, baseline: [0.6666034, 0.66660464, 0.66620487] },
  "distilbert/distilbert-base-multilingual-cased": { layer: 5, baseline: [0.8164157, 0.81645757, 0.81623197] },
  "distilbert/distilbert-base-uncased-distilled-squad": { layer: 4 },
  "allenai/scibert_scivocab_uncased": { layer: 8 },
  "dbmdz/bert-base-turkish-cased": { layer: 10 },
  "dbmdz/distilbert-base-turkish-cased": { layer: 4 },
  "ProsusAI/finbert": { layer: 10 },
  "microsoft/deberta-v3-xsmall": { layer: 10 },
  "microsoft/deberta-v3-small": { layer: 4 },
  "microsoft/deberta-v3-large": { layer: 12 },
  "microsoft/mdeberta-v3-base": { layer: 10 },
};

/** By family and depth, where the family's tuned layer is not three quarters of the way up. */
const USUAL_LAYER: Readonly<Record<string, number>> = { "roberta 12": 10, "roberta 24": 17, "xlm-roberta 24": 17 };

export function bertScoreModel(given = DEFAULT_MODEL): string {
  return existsSync(given) ? given : fullName(given);
}

/** `bert-base-uncased` with its owner, so that both spellings share a download and a signature. */
function fullName(model: string): string {
  return Object.keys(TUNED).find((name) => name.endsWith(`/${model}`)) ?? model;
}

/** A folder is known by its name, in Hugging Face's own cache too. Any other model gets the layer of its kind. */
export function tuningOf(model: string, { family, layers }: Architecture): Tuning {
  const parts = model.replace(/[\\/]snapshots[\\/]\w+[\\/]?$|@[\w.-]+$/, "").split(/[\\/]|--/);
  const name = fullName(parts.findLast(Boolean) ?? "");
  const tuned = Object.hasOwn(TUNED, name) ? TUNED[name] : undefined;
  return tuned ?? { layer: USUAL_LAYER[`${family} ${layers}`] ?? Math.round(0.75 * layers) };
}
