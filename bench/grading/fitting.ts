import { fingerprint } from "../../src/core/signature.ts";
import type { Signs } from "../../src/grading/checks/doubt.ts";
import { acceptance, chancesOf, DISCOUNT, type Doubts, type Weights } from "../../src/grading/score.ts";
import type { Example } from "./example.ts";

export type Observed = Example & Doubts;

const ROUNDS = 300;
const RATE = 0.3;
const RIDGE = 0.04;
/** The share of labels taken to be slips, which keeps a few rows from bending the weights. */
const SLIP = 0.005;
/** Doubts past this rank are discounted to nothing. */
const RANKS = 8;
const FOLDS = 5;

/**
 * What a row counts for. FinanceBench has 16 answers to a question, TechQA comes in several versions and is mostly
 * accepted answers, and the plain cases must all come out right.
 */
function importance({ set, label, reading }: Example): number {
  if (set.startsWith("TechQA")) return reading ? (label ? 0.35 : 0.9) : label ? 0.6 : 0.95;
  if (reading) return set.startsWith("contrast") ? 2.5 : 0.4;
  return set === "plain-cases" ? 3 : set.startsWith("contrast") ? 1.2 : 0.2;
}

/** A doubt's signs as places in the vector of weights, and their values. */
interface Encoded {
  readonly slots: readonly number[];
  readonly values: readonly number[];
}

interface Parameter {
  readonly topic: keyof Weights;
  readonly sign: string;
}

/** The weights under which the labels are likeliest, with a ridge penalty. */
export function fit(rows: readonly Observed[]): Weights {
  const slots = new Map<string, number>();
  const parameters: Parameter[] = [];
  const encode = (topic: keyof Weights, signs: Signs, factor: number): (readonly [slot: number, value: number])[] =>
    Object.entries(signs).map(([sign, value]) => {
      const slot = slots.get(`${topic}.${sign}`) ?? parameters.push({ topic, sign }) - 1;
      slots.set(`${topic}.${sign}`, slot);
      return [slot, value * factor];
    });
  const encoded = rows.map(({ doubts, impression, clarity }) =>
    doubts.map(({ topic, signs }): Encoded => {
      const entries = [...encode(topic, { bias: 1, ...signs }, clarity), ...encode("impression", impression, 1)].filter(
        ([, value]) => value !== 0,
      );
      return { slots: entries.map(([slot]) => slot), values: entries.map(([, value]) => value) };
    }),
  );
  const weights = descend(parameters, (gradient, current) => {
    for (const [index, row] of rows.entries()) addGradient(gradient, current, encoded[index] ?? [], row);
  });
  const named: Record<string, Signs> = {};
  for (const [slot, { topic, sign }] of parameters.entries())
    named[topic] = { ...named[topic], [sign]: Number(weights[slot]?.toFixed(2)) };
  return named;
}

/** Adam, from a fixed start and at a falling rate. Only a bias may be negative, so no sign counts the wrong way. */
function descend(
  parameters: readonly Parameter[],

  addSlopes: (gradient: Float64Array, weights: Float64Array) => void,
): Float64Array {
  const weights = Float64Array.from(parameters, ({ sign }) => (sign === "bias" ? -2 : 0));
  const [momentum, energy] = [new Float64Array(weights.length), new Float64Array(weights.length)];
  for (let round = 1; round <= ROUNDS; round++) {
    const gradient = new Float64Array(weights.length);
    addSlopes(gradient, weights);
    for (const [slot, { sign }] of parameters.entries()) {
      const weight = weights[slot] ?? 0;
      const slope = (gradient[slot] ?? 0) + (sign === "bias" ? 0 : 2 * RIDGE * weight);
      const mean = 0.9 * (momentum[slot] ?? 0) + 0.1 * slope;
      const square = 0.99 * (energy[slot] ?? 0) + 0.01 * slope ** 2;
      [momentum[slot], energy[slot]] = [mean, square];
      const moved = weight - (RATE * (1 - round / ROUNDS) * mean) / (Math.sqrt(square / (1 - 0.99 ** round)) + 1e-8);
      weights[slot] = sign === "bias" ? moved : Math.max(0, moved);
    }
  }
  return weights;
}

/** Adds the slope of one row's log loss under `acceptance`. */
function addGradient(gradient: Float64Array, weights: Float64Array, doubts: readonly Encoded[], row: Example): void {
  const logOdds = ({ slots, values }: Encoded): number =>
    slots.reduce((total, slot, index) => total + (weights[slot] ?? 0) * (values[index] ?? 0), 0);
  const ranked = doubts
    .map((doubt) => ({ doubt, chance: 1 / (1 + Math.exp(-logOdds(doubt))) }))
    .sort((a, b) => b.chance - a.chance)
    .slice(0, RANKS);
  const score = acceptance(ranked.map(({ chance }) => chance));
  const likelihood = SLIP + (1 - 2 * SLIP) * (row.label ? score : 1 - score);
  const pull = (importance(row) * (row.label ? score : -score)) / likelihood;
  for (const [rank, { doubt, chance }] of ranked.entries()) {
    const slope = pull * DISCOUNT ** rank * chance;
    doubt.slots.forEach((slot, index) => {
      gradient[slot] = (gradient[slot] ?? 0) + slope * (doubt.values[index] ?? 0);
    });
  }
}

export function scoreOf(row: Observed, weights: Weights): number {
  return acceptance(chancesOf(row, weights));
}

/** Each row's score under weights that were fitted without any answer to its question. */
export function crossValidate(rows: readonly Observed[]): (Observed & { readonly score: number })[] {
  const foldOf = ({ questionId }: Example): number => Number.parseInt(fingerprint(questionId).slice(0, 6), 16) % FOLDS;
  const weights = Array.from({ length: FOLDS }, (_, held) => fit(rows.filter((row) => foldOf(row) !== held)));
  return rows.map((row) => ({ ...row, score: scoreOf(row, weights[foldOf(row)] ?? {}) }));
}
