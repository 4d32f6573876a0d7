import { readByRules } from "../../src/grading/evidence.ts";
import { DEFAULT_MODELS } from "../../src/grading/local-models.ts";
import { openLocalReader } from "../../src/grading/local-reader.ts";
import { addReading } from "../../src/grading/verified-reading.ts";
import type { Example } from "./example.ts";
import { fit, type Learner, type Observed } from "./fitting.ts";
import { readSets, trainingSets } from "./labelled-sets.ts";

const READERS = ["rules", "local", "llm"] as const;
export type Reader = (typeof READERS)[number];

/** What a reader's weights are fitted on. Rows without a reading keep the LLM's weights right where it says nothing. */
function examplesFor(reader: Reader, data: string): Example[] {
  const examples = trainingSets(data);
  return reader === "llm" ? [...examples.filter(({ set }) => !set.startsWith("TechQA")), ...readSets(data)] : examples;
}

/** The reader's evidence on each example. The local models take a few minutes over all the sets. */
export async function observe(reader: Reader, examples: readonly Example[]): Promise<Observed[]> {
  const local = reader === "local" ? await openLocalReader(DEFAULT_MODELS, {}) : undefined;
  const { signal } = new AbortController();
  const rows: Observed[] = [];
  for (const example of examples) {
    const byRules = readByRules(example);
    const { doubts, impression, clarity } = example.reading
      ? addReading(byRules, example.reading)
      : ((await local?.read(byRules, signal)) ?? byRules);
    rows.push({ ...example, doubts, impression, clarity });
  }
  await local?.close();
  return rows;
}

/**
 * A reader's evidence on the labelled sets, and the way to fit its weights. The local reader keeps the rules' weights
 * and adds its own, so that it grades as the rules do wherever its models are not asked.
 */
export async function study(reader: Reader, data: string): Promise<{ rows: Observed[]; learn: Learner }> {
  const examples = examplesFor(reader, data);
  const rows = await observe(reader, examples);
  const byRules = reader === "local" ? await observe("rules", examples) : [];
  return { rows, learn: (keep) => fit(rows.filter(keep), fit(byRules.filter(keep))) };
}

/** The readers that a command line names, or all of them. */
export function readersIn(names: readonly string[]): readonly Reader[] {
  return names.length > 0 ? READERS.filter((reader) => names.includes(reader)) : READERS;
}
