import { InputError } from "../core/errors.ts";
import type { Span } from "../core/grade.ts";
import { groupBy } from "../core/group-by.ts";
import type { ModelAccess } from "../models/access.ts";
import { type Classifier, openClassifier } from "../models/classifier.ts";
import { dot, openSentenceEncoder, type SentenceEncoder } from "../models/encoder.ts";
import { mean } from "../stats/descriptive.ts";
import type { Doubt } from "./checks/doubt.ts";
import { contradiction } from "./checks/polarity.ts";
import { type Claim, claimsInDoubt, plainText } from "./claims.ts";
import type { Evidence } from "./evidence.ts";
import type { LocalModels } from "./local-models.ts";

/** The models behind the local reader. */
export interface Readers {
  readonly encoder: SentenceEncoder;
  readonly classifier: Classifier;
}

/** What the models make of one claim. */
interface Opinion {
  readonly claim: Claim;
  /** The answer's sentence that is nearest in meaning, and its cosine. */
  readonly span: Span;
  readonly cosine: number;
  /** How much nearer that sentence is to another claim. */
  readonly outbid: number;
  readonly entailed: number;
  readonly contradicted: number;
}

export interface LocalReader {
  read(byRules: Evidence, signal: AbortSignal): Promise<Evidence>;
  close(): Promise<void>;
}

export async function openLocalReader(models: LocalModels, access: ModelAccess): Promise<LocalReader> {
  const readers = await openReaders(models, access).catch((error: unknown) => {
    throw error instanceof InputError
      ? new InputError(`${error.message}\nOr grade without models: --judge rules.`, { cause: error })
      : error;
  });
  return {
    read: (byRules, signal) => readByModels(readers, byRules, signal),
    close: async () => void (await Promise.all([readers.encoder.close(), readers.classifier.close()])),
  };
}

export async function openReaders(models: LocalModels, access: ModelAccess): Promise<Readers> {
  const options = { ...access, precision: "int8" } as const;
  const encoder = await openSentenceEncoder(models.embedding, options);
  const classifier = await openClassifier(models.entailment, options);
  if (labelAt(classifier, "entailment") < 0 || labelAt(classifier, "contradiction") < 0) {
    throw new InputError(
      `The model ${models.entailment} has no labels "entailment" and "contradiction". Choose an NLI model.`,
    );
  }
  return { encoder, classifier };
}

function labelAt({ labels }: Classifier, name: string): number {
  return labels.findIndex((label) => label.toLowerCase() === name);
}

/** The local reader: asks the models about the claims that the rules leave in doubt, and adds what they say. */
export async function readByModels(readers: Readers, evidence: Evidence, signal: AbortSignal): Promise<Evidence> {
  const opinions = await consult(readers, evidence, signal);
  if (opinions.length === 0) return evidence;
  const byClaim = groupBy(opinions, ({ claim }) => claim.sentence);
  const overall = {
    distant: mean(opinions.map(({ cosine }) => 1 - cosine)) ?? 0,
    entailed: -(mean(opinions.map(({ entailed }) => entailed)) ?? 0),
  };
  const doubts = evidence.doubts.map((doubt): Doubt => {
    const opinion = byClaim.get(doubt.claim ?? -1)?.[0];
    const signs = doubt.topic === "overall" ? overall : opinion && secondOpinion(doubt, opinion);
    return { ...doubt, signs: { ...doubt.signs, ...signs } };
  });
  const conflicts = opinions
    .filter(({ contradicted }) => contradicted > 0.5)
    .map((opinion) => conflict(evidence, opinion));
  return { ...evidence, doubts: [...doubts, ...conflicts] };
}

async function consult({ encoder, classifier }: Readers, evidence: Evidence, signal: AbortSignal): Promise<Opinion[]> {
  const { answer, rubric } = evidence.comparison;
  const claims = claimsInDoubt(evidence);
  if (claims.length === 0) return [];
  const embed = async (texts: readonly string[]): Promise<Float32Array[]> => {
    const vectors: Float32Array[] = [];
    for (const text of texts) {
      signal.throwIfAborted();
      vectors.push(...(await encoder.embed([text])));
    }
    return vectors;
  };
  const said = answer.sentences.map((span) => plainText(answer.text, span));
  const [ofAnswer, ofReference] = [
    await embed(said),
    await embed(rubric.passage.sentences.map((span) => plainText(rubric.passage.text, span))),
  ];
  const opinions: Opinion[] = [];
  for (const claim of claims) {
    const own = ofReference[claim.sentence] ?? new Float32Array();
    const ranked = ofAnswer
      .map((vector, sentence) => ({ sentence, vector, cosine: dot(own, vector) }))
      .sort((a, b) => b.cosine - a.cosine);
    const [nearest, second] = ranked;
    if (!nearest) continue;
    const window = [...new Set([nearest.sentence, claim.place ?? nearest.sentence, (second ?? nearest).sentence])].sort(
      (a, b) => a - b,
    );
    signal.throwIfAborted();
    const [chances = []] = await classifier.classify([
      [window.map((sentence) => said[sentence]).join(" "), claim.text],
    ]);
    opinions.push({
      claim,
      span: answer.sentences[nearest.sentence] ?? [0, 0],
      cosine: nearest.cosine,
      outbid: ofReference.reduce((most, vector) => Math.max(most, dot(vector, nearest.vector)), 0) - nearest.cosine,
      entailed: chances[labelAt(classifier, "entailment")] ?? 0,
      contradicted: chances[labelAt(classifier, "contradiction")] ?? 0,
    });
  }
  return opinions;
}

function secondOpinion({ topic }: Doubt, { entailed, contradicted, outbid, cosine }: Opinion): Doubt["signs"] {
  if (topic === "step") return { entailed: -entailed, unsupported: 1 - entailed, outbid, near: -cosine };
  return topic === "fact" ? { entailed: -entailed } : { contradicted, uncontradicted: contradicted - 1 };
}

function conflict({ comparison: { answer, padding } }: Evidence, { claim, span, contradicted }: Opinion): Doubt {
  return {
    topic: "conflict",
    signs: {
      sure: Math.min(1, -Math.log10(1.0001 - contradicted) / 3),

      padding: -padding,
    },
    finding: contradiction(claim.step, claim.text, answer.text.slice(...span), span),
  };
}
