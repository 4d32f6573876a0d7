// Times the text scorers, and holds BLEU and ROUGE against sacreBLEU and rouge-score.
// Usage: PYTHON=path/to/python npx jiti bench/scorers.ts FILE...   (files with recorded answers)

import { execFileSync } from "node:child_process";
import { readDataset } from "../src/datasets/read.ts";
import { bleu } from "../src/scorers/bleu.ts";
import { openScorers } from "../src/scorers/registry.ts";
import { rouge } from "../src/scorers/rouge.ts";
import { cpuSeconds } from "./support/measure.ts";

type Pair = readonly [answer: string, reference: string];

const PAIRS = 10_000;
const LONG = 200_000;

const PEERS = `
import json, sys, time, sacrebleu
from rouge_score.rouge_scorer import RougeScorer
pairs = json.load(sys.stdin)
bleu, rouge = sacrebleu.BLEU(effective_order=True), RougeScorer(["rouge1", "rouge2", "rougeL"])
def timed(score):
    start = time.process_time()
    values = [score(answer, reference) for answer, reference in pairs]
    return {"values": values, "seconds": time.process_time() - start}
json.dump({
    "bleu": timed(lambda a, r: [bleu.sentence_score(a, [r]).score / 100]),
    "rouge": timed(lambda a, r: [each.fmeasure for each in rouge.score(r, a).values()]),
}, sys.stdout)`;

async function timeScorer(name: string, pairs: readonly Pair[]): Promise<string> {
  const [scorer] = await openScorers([name]);
  const { signal } = new AbortController();
  const seconds = await cpuSeconds(async () => {
    for (const [answer, reference] of pairs) {
      await scorer?.score({ question: "", answer, reference, references: [reference], metadata: {} }, signal);
    }
  });
  return seconds.toFixed(2);
}

const readings = await Promise.all(process.argv.slice(2).map((path) => readDataset(path)));
const real = readings
  .flatMap(({ dataset }) => dataset.cases)
  .map(({ answer = "", references }): Pair => [answer, references[0]?.text ?? ""]);
// A number makes each text distinct, since sacreBLEU remembers the texts that it has split.
const pairs = Array.from({ length: PAIRS }, (_, at): Pair => {
  const [answer, reference] = real[at % real.length] ?? ["", ""];
  return [`${answer} ${at}`, `${reference} ${at}`];
});
const prose = pairs.map(([answer]) => answer).join("\n");
const filled = (text: string): Pair[] => [[text.repeat(LONG / text.length), text.repeat(LONG / text.length)]];
const inputs: Record<string, readonly Pair[]> = {
  "10,000 pairs": pairs,
  "200 kB prose": [[prose.slice(0, LONG), prose.slice(-LONG)]],
  "200,000 Chinese characters": filled("请重新启动路由器然后"),
  "200 kB without spaces": filled("a.1"),
};

const times: Record<string, Record<string, string>> = {};
for (const name of ["bleu", "rouge", "f1", "keyword_coverage", "completeness", "answered"]) {
  for (const [label, input] of Object.entries(inputs))
    times[name] = { ...times[name], [label]: await timeScorer(name, input) };
}
console.table(times);

if (process.env.PYTHON) {
  const options = { input: JSON.stringify(pairs), encoding: "utf8", maxBuffer: 2 ** 26 } as const;
  const peers = JSON.parse(execFileSync(process.env.PYTHON, ["-c", PEERS], options));
  const ours = { bleu: (pair: Pair) => [bleu(...pair)], rouge: (pair: Pair) => Object.values(rouge(...pair)) };
  for (const [name, score] of Object.entries(ours)) {
    const { values, seconds }: { values: number[][]; seconds: number } = peers[name];
    const gaps = pairs
      .slice(0, real.length)
      .map((pair, at) => Math.max(...score(pair).map((value, part) => Math.abs(value - (values[at]?.[part] ?? 0)))));
    const equal = gaps.filter((gap) => gap < 1e-9).length;
    console.log(
      `${name}: Python takes ${seconds.toFixed(1)} s; ${equal} of ${gaps.length} equal, largest gap ${Math.max(...gaps)}`,
    );
  }
}
