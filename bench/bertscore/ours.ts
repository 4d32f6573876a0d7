// One timing in a process of its own, so that its peak memory is its own. Reads and prints JSON as peer.py does.
import { json } from "node:stream/consumers";
import { type BertScoreSettings, type BertScoreValues, openBertScore } from "../../src/scorers/bertscore.ts";
import type { Pair, Timing } from "./peer.ts";

const { pairs, settings } = (await json(process.stdin)) as { pairs: Pair[]; settings: BertScoreSettings };
const bertScore = await openBertScore(settings);
await bertScore.compare("Warm up.", "Warm up first.");
const [started, cpuStarted] = [performance.now(), process.cpuUsage()];
const scores: BertScoreValues[] = [];
for (const { answer, reference } of pairs) scores.push(await bertScore.compare(answer, reference));
await bertScore.close();
const seconds = (performance.now() - started) / 1000;
const { user, system } = process.cpuUsage(cpuStarted);
console.log(
  JSON.stringify({
    seconds,
    cpuSeconds: (user + system) / 1e6,
    peakMiB: process.resourceUsage().maxRSS / 1024,
    scores,
  } satisfies Timing),
);
