import type { Scorer } from "../core/scorer.ts";
import { pairTokens, sharedNgrams } from "../text/overlap.ts";
import { splitUnspaced } from "../text/words.ts";
import { best, textScorer } from "./text-scorer.ts";

const ORDERS = 4;
const ENTITIES = { "&quot;": '"', "&amp;": "&", "&lt;": "<", "&gt;": ">" };

// WMT's "13a" tokenizer in one pass. ASCII punctuation stands alone, except for an apostrophe, a hyphen that follows
// no digit, and a point or comma inside a number. 13a pairs off a row of points, so some rows' last joins a number too.
const INNER_POINT = String.raw`[.,](?=\d)(?<=\d[.,](?:[.,]{2})*|(?:^|[^\d.,])(?:[.,]{2})+)`;
const TOKEN = new RegExp(String.raw`(?:[^\s!-&(-/:-@[-\x60{-~]+|(?<!\d)-|${INNER_POINT})+|\S`, "g");

function tokenize(text: string): string[] {
  let line = text.trimEnd().replaceAll("-\n", "");
  if (line.includes("&")) for (const [entity, sign] of Object.entries(ENTITIES)) line = line.replaceAll(entity, sign);
  return splitUnspaced(line.match(TOKEN) ?? [], line);
}

function bleuOfTokens(answer: readonly string[], reference: readonly string[]): number {
  const shared = sharedNgrams(pairTokens(answer, reference), Math.min(ORDERS, answer.length));
  if (shared[0] === 0) return 0;
  let smoothing = 1;
  let logPrecisions = 0;
  for (const [order, count] of shared.entries()) {
    if (count === 0) smoothing /= 2;
    logPrecisions += Math.log((count || smoothing) / (answer.length - order));
  }
  const logBrevity = Math.min(0, 1 - reference.length / answer.length);
  return Math.exp(logBrevity + logPrecisions / shared.length);
}

/** Sentence BLEU from 0 to 1, with sacreBLEU's defaults: 13a tokens, case kept, exponential smoothing. */
export function bleu(answer: string, reference: string): number {
  return bleuOfTokens(tokenize(answer), tokenize(reference));
}

export const bleuScorer: Scorer = textScorer("bleu", "1", ({ answer, references }) => {
  const tokens = tokenize(answer);
  return { values: { bleu: best(references.map((reference) => bleuOfTokens(tokens, tokenize(reference)))) } };
});
