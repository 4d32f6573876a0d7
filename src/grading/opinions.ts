import type { Span } from "../core/grade.ts";
import type { Classifier } from "../models/classifier.ts";
import { dot } from "../models/encoder.ts";
import { type Claim, plainText } from "./claims.ts";
import type { Comparison } from "./comparison.ts";
import { type Passage, spanOfTokens } from "./language/passage.ts";

/** The models behind the local reader. */
export interface Models {
  embed(text: string): Promise<Float32Array>;
  readonly classifier: Classifier;
}

/** What the models make of one claim. */
export interface Opinion {
  readonly claim: Claim;
  /** The answer's sentence that comes nearest in meaning, and the cosine of its nearest part. */
  readonly span: Span;
  readonly cosine: number;
  /** By how much the claim wins its best part of the answer from the other claims. Negative when it wins none. */
  readonly lead: number;
  readonly entailed: number;
  readonly contradicted: number;
}

/** A sentence or clause. */
interface Part {
  readonly sentence: number;
  readonly vector: Float32Array;
}

/** In an answer of fewer tokens, one sentence may hold several steps, so its clauses are compared too. */
const SHORT_ANSWER = 120;

export function labelAt({ labels }: Classifier, name: string): number {
  return labels.findIndex((label) => label.toLowerCase() === name);
}

/** Tests each claim against the few sentences of the answer that are nearest to it. */
export async function consult(
  models: Models,
  { answer, rubric }: Comparison,
  claims: readonly Claim[],
  signal: AbortSignal,
): Promise<Opinion[]> {
  const parts = await embedParts(models, answer, answer.tokens.length < SHORT_ANSWER, signal);
  const ofReference = await embedParts(models, rubric.passage, false, signal);
  const opinions: Opinion[] = [];
  for (const claim of claims) {
    const own = await models.embed(claim.text);
    const ranked = parts
      .map((part) => ({ ...part, cosine: dot(own, part.vector) }))
      .sort((a, b) => b.cosine - a.cosine);
    const [nearest] = ranked;
    if (!nearest) continue;
    const rivals = ofReference.filter(({ sentence }) => sentence !== claim.sentence);
    const leads = ranked
      .slice(0, 3)
      .map(
        ({ vector, cosine }) => cosine - rivals.reduce((most, rival) => Math.max(most, dot(rival.vector, vector)), 0.2),
      );
    const best = [...new Set(ranked.map(({ sentence }) => sentence))].slice(0, 2);
    const window = [...new Set([...best, claim.place ?? nearest.sentence])].sort((a, b) => a - b);
    const premise = window.map((sentence) => plainText(answer.text, answer.sentences[sentence] ?? [0, 0])).join(" ");
    signal.throwIfAborted();
    const [chances = []] = await models.classifier.classify([[premise, claim.text]]);
    opinions.push({
      claim,
      span: answer.sentences[nearest.sentence] ?? [0, 0],
      cosine: nearest.cosine,
      lead: Math.max(...leads),
      entailed: chances[labelAt(models.classifier, "entailment")] ?? 0,
      contradicted: chances[labelAt(models.classifier, "contradiction")] ?? 0,
    });
  }
  return opinions;
}

async function embedParts(
  models: Models,
  passage: Passage,
  withClauses: boolean,
  signal: AbortSignal,
): Promise<Part[]> {
  const clauses = withClauses ? passage.clauses.filter(({ first, next }) => next - first > 1) : [];
  const spans = [
    ...passage.sentences.entries(),
    ...clauses.map(({ sentence, first, next }) => [sentence, spanOfTokens(passage, first, next)] as const),
  ];
  const parts: Part[] = [];
  for (const [sentence, span] of spans) {
    signal.throwIfAborted();
    parts.push({ sentence, vector: await models.embed(plainText(passage.text, span)) });
  }
  return parts;
}
