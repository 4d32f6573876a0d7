// Answerkey beside promptfoo, on the same cases, assistant and cores. Without PROMPTFOO it times Answerkey alone.
// PROMPTFOO is the command that starts it, such as "/path/to/node /path/to/node_modules/.bin/promptfoo".
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startAssistant } from "./support/assistant.ts";
import { ANSWERKEY, type Cost, heading, measure, medianOf, row, scratch, shown } from "./support/measure.ts";
import { PEER_ASSERTIONS, peer, peerOptionsFor } from "./support/peer.ts";
import { tickets } from "./support/tickets.ts";

const CONCURRENCY = 16;
const folder = scratch();
const state = join(folder, "state");
const peerOptions = peerOptionsFor(state);

function report(work: string, ours: Cost, theirs?: Cost): void {
  const result =
    theirs &&
    `${(theirs.seconds / ours.seconds).toFixed(1)} times as fast, ${Math.round((100 * ours.mebibytes) / theirs.mebibytes)}% of the memory`;
  row(work, shown(ours), theirs ? shown(theirs) : "", result ?? "");
}

/** Both tools start from an empty store, and must put every question to the assistant. */
async function evaluators(
  count: number,
  latencyMs: number,
  flags: string,
): Promise<Record<"ours" | "theirs", () => Promise<Cost>>> {
  const cases = tickets(count);
  const { base, answered } = await startAssistant(cases, latencyMs);
  const tests = cases.map(({ question, reference }) => ({ vars: { question, reference } }));
  const config = {
    prompts: ["{{question}}"],
    providers: [{ id: "openai:chat:bench", config: { apiBaseUrl: base, apiKey: "none" } }],
    defaultTest: PEER_ASSERTIONS,
    tests,
  };
  writeFileSync(join(folder, "cases.json"), JSON.stringify(tests.map(({ vars }) => vars)));
  writeFileSync(join(folder, "promptfoo.json"), JSON.stringify(config));
  const fresh = async (...call: Parameters<typeof measure>): Promise<Cost> => {
    rmSync(state, { recursive: true, force: true });
    const before = answered();
    const cost = await measure(...call);
    if (answered() - before !== count) throw new Error(`${answered() - before} of ${count} questions were asked.`);
    return cost;
  };
  const run = `run cases.json --target openai:bench --api-base ${base} --concurrency ${CONCURRENCY} ${flags}`;
  const evaluate = `eval -c promptfoo.json -j ${CONCURRENCY} --no-cache --no-table --no-progress-bar`;
  return {
    ours: () => fresh([...ANSWERKEY, ...run.split(" "), "--store", state], folder),
    theirs: () => fresh([...(peer ?? []), ...evaluate.split(" ")], folder, peerOptions),
  };
}

heading("Work", "Answerkey", "promptfoo", "Result");
for (const flag of ["--version", "--help"]) {
  const ours = await medianOf(5, () => measure([...ANSWERKEY, flag], folder));
  report(`\`${flag}\``, ours, peer && (await medianOf(3, () => measure([...(peer ?? []), flag], folder, peerOptions))));
}
for (const count of [282, 10_000]) {
  const { ours, theirs } = await evaluators(count, 0, "--judge rules --scorers bleu,rouge");
  report(`${count} cases`, await medianOf(3, ours), peer && (await medianOf(count > 1000 ? 1 : 3, theirs)));
}
const [count, latencyMs] = [2000, 200];
const slow = await (await evaluators(count, latencyMs, "--judge rules")).ours();
const limit = (count * latencyMs) / 1000 / CONCURRENCY;
row(
  `${count} cases, ${latencyMs} ms latency`,
  shown(slow),
  "",
  `${(100 * (slow.seconds / limit - 1)).toFixed(1)}% over the limit of ${limit} s`,
);
const local = await (await evaluators(160, latencyMs, "--judge local --out local.json")).ours();
const { median } = JSON.parse(readFileSync(join(folder, "local.json"), "utf8")).summary.latencyMs;
row(`160 cases, ${latencyMs} ms latency, \`local\``, shown(local), "", `the median stored latency is ${median} ms`);
