import { resolve } from "node:path";
import type { Env } from "../core/env.ts";
import { InputError } from "../core/errors.ts";
import { type ChatSpec, planOpenAi } from "./openai.ts";
import type { RagDetails, TargetFlags } from "./settings.ts";

export const EMBEDDING_MODEL = "sentence-transformers/all-MiniLM-L6-v2";

export type RagSpec = RagDetails &
  ChatSpec &
  Required<Pick<RagDetails, "documents" | "chunkSize" | "chunkOverlap" | "topK" | "embeddingModel">>;

/** The defaults are written out, so that the run records them. */
export function planRag(details: RagDetails, flags: TargetFlags, env: Env): RagSpec {
  const {
    chunkSize = 1000,
    chunkOverlap = Math.floor(chunkSize / 5),
    topK = 5,
    embeddingModel = EMBEDDING_MODEL,
  } = details;
  const documents = flags.documents ?? details.documents;
  if (!documents)
    throw new InputError("The rag target answers from documents. Name their folder or file with --documents.");
  if (chunkOverlap > chunkSize / 2) {
    throw new InputError(
      `The target's chunkOverlap is ${chunkOverlap}. Give at most half of its chunkSize, ${chunkSize}.`,
    );
  }
  const retrieval = { documents: resolve(documents), chunkSize, chunkOverlap, topK, embeddingModel };
  return { ...planOpenAi(details, flags, env), ...retrieval };
}
