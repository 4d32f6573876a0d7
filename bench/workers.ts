// What workers gain, what the queue costs, and how memory goes over a long run on either store.
// Usage: npx jiti bench/workers.ts [scaling] [overhead] [memory]   (needs PostgreSQL's programs, and Linux)
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { sum } from "../src/stats/descriptive.ts";
import { openStore } from "../src/store/open.ts";
import { startPostgres } from "../tests/support/postgres.ts";
import { ANSWERKEY, measure, row, scratch } from "./support/measure.ts";
import { tickets } from "./support/tickets.ts";

const wanted = (part: string): boolean => process.argv.length < 3 || process.argv.includes(part);
const folder = scratch();
// The server's own defaults, so that every commit is flushed to disk.
const postgres = await startPostgres([]);
process.on("exit", postgres.remove);

function writeCases(count: number): void {
  const lines = tickets(count).map((ticket) => JSON.stringify(ticket));
  writeFileSync(join(folder, "cases.jsonl"), lines.join("\n"));
}

function launch(args: readonly string[], env: NodeJS.ProcessEnv = {}): ChildProcess {
  const [node = "", ...rest] = ANSWERKEY;
  return spawn(node, [...rest, ...args], { cwd: folder, env: { ...process.env, ...env }, stdio: "ignore" });
}

/** Cases a second, from the first tenth of the rows to the last row, which leaves out the loading of models. */
async function rate(workers: number, judge: string): Promise<number> {
  const store = await postgres.database();
  const children = Array.from({ length: workers }, () =>
    launch(["worker", "--store", store], { ANSWERKEY_THREADS: "1" }),
  );
  const mode = workers > 0 ? "--distributed" : "--no-distributed";
  await measure([...ANSWERKEY, "run", "cases.jsonl", "--judge", judge, "--store", store, mode], folder);
  await Promise.all(children.map((child) => child.kill() && once(child, "close")));
  const database = await openStore(store);
  const rows = await database.query<{ at: number }>("SELECT updated_at AS at FROM slots ORDER BY at");
  await database.close();
  const steady = rows.slice(Math.floor(rows.length / 10));
  return (1000 * (steady.length - 1)) / ((steady.at(-1)?.at ?? 0) - (steady[0]?.at ?? 0));
}

/** CPU seconds of the database server so far, with those of its connections that have ended. */
function serverSeconds(): number {
  const pids = [
    postgres.pid(),
    ...execFileSync("pgrep", ["-P", `${postgres.pid()}`], { encoding: "utf8" })
      .trim()
      .split("\n"),
  ];
  const ticks = pids.flatMap((pid) => readFileSync(`/proc/${pid}/stat`, "utf8").split(" ").slice(13, 17).map(Number));
  return sum(ticks) / 100;
}

if (wanted("scaling")) {
  writeCases(400);
  const [one, two] = [await rate(1, "local"), await rate(2, "local")];
  row(
    "`local`, one thread each",
    `one worker ${one.toFixed(1)} cases/s`,
    `two ${two.toFixed(1)}`,
    `${(two / one).toFixed(2)} times`,
  );
}

if (wanted("overhead")) {
  const count = 5000;
  writeCases(count);
  for (const workers of [0, 1]) {
    const before = serverSeconds();
    const each = 1000 / (await rate(workers, "rules"));
    await sleep(500);
    const server = (1000 * (serverSeconds() - before)) / count;
    row(
      workers ? "Through the queue" : "Store alone",
      `${each.toFixed(2)} ms a case`,
      `${server.toFixed(2)} ms of the server's CPU`,
    );
  }
}

if (wanted("memory")) {
  for (const count of [10_000, 100_000]) {
    writeCases(count);
    for (const [name, store] of [
      ["SQLite", `store${count}`],
      ["PostgreSQL", await postgres.database()],
    ] as const) {
      const run = ["run", "cases.jsonl", "--judge", "rules", "--store", store, "--out", "results.json"];
      const { seconds, mebibytes } = await measure([...ANSWERKEY, ...run], folder);
      row(`${count} cases`, name, `${seconds.toFixed(1)} s`, `${Math.round(mebibytes)} MiB at the peak`);
    }
  }
}
