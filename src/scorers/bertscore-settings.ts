import { z } from "zod";

const baseline = z.number().min(-1).lt(1);

export const bertScoreSettings = z.strictObject({
  /** A Hugging Face name or a folder. */
  model: z.string().min(1).optional(),
  /** The model's tuned layer by default. */
  layer: z.int().min(0).optional(),
  precision: z.enum(["fp32", "int8"]).optional(),
  /** Weighs each token by its rarity among the dataset's references. */
  idf: z.boolean().optional(),
  /** Rescales so that unrelated texts score about 0, by the model's published baseline. */
  rescale: z.boolean().optional(),
  /** Rescales by this precision, recall and F1 of unrelated texts instead. */
  baseline: z.tuple([baseline, baseline, baseline]).optional(),
  /** Ignores what does not fit the model's window, as the Python package does. */
  truncate: z.boolean().optional(),
});

export type BertScoreSettings = z.infer<typeof bertScoreSettings>;
