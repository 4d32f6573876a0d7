import { InputError } from "../core/errors.ts";
import type { ModelAccess } from "../models/access.ts";
import { openClassifier } from "../models/classifier.ts";
import { openSentenceEncoder } from "../models/encoder.ts";
import { mean } from "../stats/descriptive.ts";
import type { Doubt, Signs } from "./checks/doubt.ts";
import { contradiction } from "./checks/polarity.ts";
import { claimsInDoubt } from "./claims.ts";
import type { Evidence } from "./evidence.ts";
import type { LocalModels } from "./local-models.ts";
import { consult, labelAt, type Models, type Opinion } from "./opinions.ts";

export interface LocalReader {
  /** Asks the models about the claims that the rules leave in doubt, and adds what they say. */
  read(byRules: Evidence, signal: AbortSignal): Promise<Evidence>;
  close(): Promise<void>;
}

export async function openLocalReader(names: LocalModels, access: ModelAccess): Promise<LocalReader> {
  const options = { ...access, precision: "int8" } as const;
  const encoder = await openSentenceEncoder(names.embedding, options).catch(withRemedy);
  try {
    const classifier = await openClassifier(names.entailment, options).catch(withRemedy);
    if (labelAt(classifier, "entailment") < 0 || labelAt(classifier, "contradiction") < 0) {
      await classifier.close();
      throw new InputError(
        `The model ${names.entailment} does not tell entailment from contradiction. Choose an NLI model.`,
      );
    }
    const embed = async (text: string): Promise<Float32Array> => (await encoder.embed([text]))[0] ?? new Float32Array();
    return {
      read: (byRules, signal) => readByModels({ embed, classifier }, byRules, signal),
      async close() {
        await encoder.close();
        await classifier.close();
      },
    };
  } catch (error) {
    await encoder.close();
    throw error;
  }
}

function withRemedy(error: unknown): never {
  if (!(error instanceof InputError)) throw error;
  throw new InputError(`${error.message}\nOr grade without models: --judge rules.`, { cause: error });
}

async function readByModels(models: Models, evidence: Evidence, signal: AbortSignal): Promise<Evidence> {
  // On long answers to procedures the models agree with experts no better than the rules do, so their say fades out.
  const say = 1 - (evidence.comparison.rubric.instructs ? evidence.comparison.wordy : 0);
  const claims = say > 0 ? claimsInDoubt(evidence) : [];
  const opinions = claims.length > 0 ? await consult(models, evidence.comparison, claims, signal) : [];
  if (opinions.length === 0) return evidence;
  const average = (measure: (opinion: Opinion) => number): number => mean(opinions.map(measure)) ?? 0;
  const overall = { distant: average(({ cosine }) => 1 - cosine), entailed: -average(({ entailed }) => entailed) };
  const doubts = evidence.doubts.map((doubt): Doubt => {
    const opinion = opinions.find(({ claim }) => claim.sentence === doubt.claim);
    const signs = doubt.topic === "overall" ? overall : opinion && secondOpinion(doubt, opinion);
    const faded = Object.entries(signs ?? {}).map(([name, value]) => [name, value * say]);
    return { ...doubt, signs: { ...doubt.signs, ...Object.fromEntries(faded) } };
  });
  const conflicts = opinions
    .filter(({ contradicted }) => contradicted > 0.5)
    .map((opinion) => conflict(evidence, opinion));
  return { ...evidence, doubts: [...doubts, ...conflicts] };
}

function secondOpinion({ topic, signs: { gap = 0 } }: Doubt, { entailed, contradicted, cosine, lead }: Opinion): Signs {
  if (topic === "step") {
    return {
      unsupported: 1 - entailed,
      near: -cosine,
      reworded: -gap * Math.sqrt(entailed),
      outbid: -Math.max(-0.2, Math.min(0.2, lead)) * 5,
    };
  }
  if (topic === "substitution") return { entailed: -entailed, contradicted };
  return topic === "fact" ? { entailed: -entailed } : { contradicted, uncontradicted: contradicted - 1 };
}

function conflict({ comparison: { answer, padding } }: Evidence, { claim, span, contradicted, lead }: Opinion): Doubt {
  // The model gives 0.9 to many a harmless pair, so what tells is how near it comes to 1.
  const sure = Math.min(1, -Math.log10(1.0001 - contradicted) / 3);
  const finding = contradiction(claim.step, claim.text, answer.text.slice(...span), span);
  return { topic: "conflict", signs: { sure, aimed: Number(lead > 0), padding: -padding }, finding };
}
