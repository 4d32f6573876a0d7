import { openScorers } from "../../src/scorers/registry.ts";

/** What a built-in scorer makes of one answer. */
export async function measure(name: string, answer: string, references: string[]) {
  const [scorer] = await openScorers([name]);
  const input = { question: "How?", answer, reference: references[0], references, metadata: {} };
  const outcome = await scorer.score(input, new AbortController().signal);
  if (outcome.status !== "scored") throw new Error(outcome.reason);
  return outcome.value;
}
