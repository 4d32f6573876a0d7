import { groupBy } from "../../src/core/group-by.ts";
import { fingerprint } from "../../src/core/signature.ts";
import { acceptance, chancesOf, DISCOUNT, type Doubts, type Weights } from "../../src/grading/score.ts";
import type { Example } from "./example.ts";

export type Observed = Example & Doubts;

const ROUNDS = 300;
const RATE = 0.3;
const RIDGE = 0.04;
const FOLDS = 5;

/** What a row counts for. FinanceBench has 16 answers to a question, and TechQA comes in several versions. */
function importance({ set, label }: Example): number {
  if (set.startsWith("TechQA")) return (set.includes("read by") ? 0.5 : 0.7) * (label ? 0.72 : 1.6);
  return set === "plain-cases" ? 3 : set.startsWith("contrast") ? 1.2 : 0.2;
}

interface Encoded {
  readonly slots: readonly number[];
  readonly values: readonly number[];
}

/** The weights under which the labels are likeliest, with a ridge penalty, by Adam from a fixed start. */
export function fit(rows: readonly Observed[]): Weights {
  const slots = new Map<string, number>();
  const slotOf = (name: string): number => slots.get(name) ?? slots.set(name, slots.size).size - 1;
  const encoded = rows.map(({ doubts, impression }) =>
    doubts.map(({ topic, signs }): Encoded => {
      const entries = [...namedSigns(topic, { bias: 1, ...signs }), ...namedSigns("impression", impression)];
      return { slots: entries.map(([name]) => slotOf(name)), values: entries.map(([, value]) => value) };
    }),
  );
  const isBias = [...slots.keys()].map((name) => name.endsWith(".bias"));
  const weights = Float64Array.from(isBias, (bias) => (bias ? -2 : 0));
  const [momentum, energy] = [new Float64Array(slots.size), new Float64Array(slots.size)];
  for (let round = 1; round <= ROUNDS; round++) {
    const gradient = weights.map((weight, slot) => (isBias[slot] ? 0 : 2 * RIDGE * weight));
    for (const [index, row] of rows.entries()) addGradient(gradient, weights, encoded[index] ?? [], row);
    for (const [slot, slope] of gradient.entries()) {
      const mean = 0.9 * (momentum[slot] ?? 0) + 0.1 * slope;
      const square = 0.99 * (energy[slot] ?? 0) + 0.01 * slope ** 2;
      [momentum[slot], energy[slot]] = [mean, square];
      const moved =
        (weights[slot] ?? 0) - (RATE * (1 - round / ROUNDS) * mean) / (Math.sqrt(square / (1 - 0.99 ** round)) + 1e-8);
      weights[slot] = isBias[slot] ? moved : Math.max(0, moved);
    }
  }
  const named = [...slots].map(([name, slot]) => ({
    path: name.split("."),
    weight: Number(weights[slot]?.toFixed(2)),
  }));
  return Object.fromEntries(
    [...groupBy(named, ({ path }) => path[0])].map(([topic, entries]) => [
      topic,
      Object.fromEntries(entries.map(({ path, weight }) => [path[1], weight])),
    ]),
  );
}

function namedSigns(topic: string, signs: Doubts["impression"]): [name: string, value: number][] {
  return Object.entries(signs).flatMap(([name, value]) => (value === 0 ? [] : [[`${topic}.${name}`, value]]));
}

/** Adds the slope of one row's log loss under `acceptance`. */
function addGradient(gradient: Float64Array, weights: Float64Array, doubts: readonly Encoded[], row: Example): void {
  const ranked = doubts
    .map((doubt) => {
      let logit = 0;
      for (let index = 0; index < doubt.slots.length; index++)
        logit += (weights[doubt.slots[index] ?? 0] ?? 0) * (doubt.values[index] ?? 0);
      return { doubt, chance: 1 / (1 + Math.exp(-logit)) };
    })
    .sort((a, b) => b.chance - a.chance)
    .slice(0, 8);
  const score = acceptance(ranked.map(({ chance }) => chance));
  // Some labels are slips. Allowing for that keeps a few rows from bending the weights.
  const slip = 0.005;
  const likelihood = slip + (1 - 2 * slip) * (row.label ? score : 1 - score);
  const pull = (importance(row) * (row.label ? score : -score)) / likelihood;
  for (const [rank, { doubt, chance }] of ranked.entries()) {
    const slope = pull * DISCOUNT ** rank * chance;
    for (let index = 0; index < doubt.slots.length; index++) {
      const slot = doubt.slots[index] ?? 0;
      gradient[slot] = (gradient[slot] ?? 0) + slope * (doubt.values[index] ?? 0);
    }
  }
}

export function scoreOf(row: Observed, weights: Weights): number {
  return acceptance(chancesOf(row, weights));
}

/** Each row's score under weights that were fitted without any answer to its question. */
export function crossValidate(rows: readonly Observed[]): (Observed & { readonly score: number })[] {
  const folded = rows.map((row) => ({
    row,
    fold: Number.parseInt(fingerprint(row.questionId).slice(0, 6), 16) % FOLDS,
  }));
  const weights = Array.from({ length: FOLDS }, (_, held) =>
    fit(folded.filter(({ fold }) => fold !== held).map(({ row }) => row)),
  );
  return folded.map(({ row, fold }) => ({ ...row, score: scoreOf(row, weights[fold] ?? {}) }));
}
