// One timing in a process of its own, so that its peak memory is its own. Reads and prints JSON as peer.py does.
import { json } from "node:stream/consumers";
import PQueue from "p-queue";
import { type BertScoreSettings, openBertScore } from "../../src/scorers/bertscore.ts";
import type { Pair, Timing } from "./peer.ts";

const { pairs, settings } = (await json(process.stdin)) as { pairs: Pair[]; settings: BertScoreSettings };
const bertScore = await openBertScore(settings);
await bertScore.compare("Warm up.", "Warm up first.");
const [started, cpuStarted] = [performance.now(), process.cpuUsage()];
// As many at a time as a run grades.
const scores = await new PQueue({ concurrency: 32 }).addAll(
  pairs.map(
    ({ answer, reference }) =>
      () =>
        bertScore.compare(answer, reference),
  ),
);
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
