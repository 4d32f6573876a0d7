/** The local reader's models, each a name on Hugging Face or a folder. */
export interface LocalModels {
  /** Finds the answer's sentences that are nearest in meaning to a claim. */
  readonly embedding: string;
  /** Says whether they entail or contradict it. */
  readonly entailment: string;
}

/** 469 MB to download. The weights are fitted for these. */
export const DEFAULT_MODELS: LocalModels = {
  embedding: "sentence-transformers/all-MiniLM-L6-v2",
  entailment: "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
};
