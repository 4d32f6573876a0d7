import { readByRules } from "../../src/grading/evidence.ts";
import { DEFAULT_MODELS } from "../../src/grading/local-models.ts";
import { openLocalReader } from "../../src/grading/local-reader.ts";
import { addReading } from "../../src/grading/verified-reading.ts";
import type { Example } from "./example.ts";
import type { Observed } from "./fitting.ts";
import { readSets, tickets, trainingSets } from "./labelled-sets.ts";

const READERS = ["rules", "local", "llm"] as const;
export type Reader = (typeof READERS)[number];

/** What a reader's weights are fitted on. Rows without a reading keep the LLM's weights right where it says nothing. */
export function examplesFor(reader: Reader, data: string): Example[] {
  const examples = trainingSets(data);
  // Only the models can tell the reworded cases apart.
  if (reader === "local") return [...examples, ...tickets("contrast-reworded")];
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

/** The readers that a command line names, or all of them. */
export function readersIn(names: readonly string[]): readonly Reader[] {
  return names.length > 0 ? READERS.filter((reader) => names.includes(reader)) : READERS;
}
