// What workers gain, what the queue costs, and how memory goes over a long run on either store.
// Usage: npx jiti bench/workers.ts [scaling] [overhead] [memory]   (needs PostgreSQL's programs, and Linux)
import { execFileSync, spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { sum } from "../src/stats/descriptive.ts";
import { openStore } from "../src/store/open.ts";
import { startPostgres } from "../tests/support/postgres.ts";
import { WRITERS } from "./support/formats.ts";
import { ANSWERKEY, type Cost, heading, measure, row, scratch, wanted } from "./support/measure.ts";
import { tickets } from "./support/tickets.ts";

const MODEL_BOUND = "local --scorers bertscore";
const folder = scratch();
// The server's own defaults, so that every commit is flushed to disk.
const postgres = await startPostgres([]);
process.on("exit", postgres.remove);

async function writeCases(count: number, extension = "jsonl"): Promise<void> {
  writeFileSync(
    join(folder, `cases.${extension}`),
    (await WRITERS[extension]?.(tickets(count, randomInt(1000)))) ?? "",
  );
}

/** A run with so many workers, each held to a core of its own, or with none. Gives the workers' peak memory too. */
async function run(args: string, store: string, workers: number): Promise<Cost & { workerMebibytes: number }> {
  const children = Array.from({ length: workers }, (_, core) =>
    spawn("taskset", ["-c", `${core}`, ...ANSWERKEY, "worker", "--store", store], {
      cwd: folder,
      env: { ...process.env, ANSWERKEY_THREADS: "1" },
      stdio: "ignore",
    }),
  );
  try {
    const mode = workers > 0 ? ["--distributed"] : [];
    const cost = await measure([...ANSWERKEY, "run", ...args.split(" "), "--store", store, ...mode], folder);
    const peaks = children.map(({ pid }) => /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]);
    return { ...cost, workerMebibytes: Math.max(...peaks.map(Number)) / 1024 };
  } finally {
    await Promise.all(children.map((child) => child.kill() && once(child, "close")));
  }
}

/** Cases a second, from the first tenth of the rows to the last row, which leaves out the loading of models. */
async function rate(workers: number, grading: string, given?: string): Promise<number> {
  const store = given ?? (await postgres.database());
  await run(`cases.jsonl --judge ${grading}`, store, workers);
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
  const rates: number[] = [];
  for (const workers of [1, 2]) {
    // New texts each time, since BERTScore keeps the references that it has met.
    await writeCases(120);
    rates.push(await rate(workers, MODEL_BOUND));
  }
  const [one = 0, two = 0] = rates;
  heading("One worker", "Two workers", "Gain");
  row(`${one.toFixed(1)} cases/s`, `${two.toFixed(1)} cases/s`, `${(two / one).toFixed(2)} times`);
}

if (wanted("overhead")) {
  const count = 5000;
  await writeCases(count);
  heading("For each case", "Time", "The server's CPU");
  row("SQLite", `${(1000 / (await rate(0, "rules", join(folder, "store")))).toFixed(2)} ms`, "");
  for (const [workers, name] of ["PostgreSQL", "PostgreSQL, one worker"].entries()) {
    const before = serverSeconds();
    const each = 1000 / (await rate(workers, "rules"));
    await sleep(500);
    row(name, `${each.toFixed(2)} ms`, `${((1000 * (serverSeconds() - before)) / count).toFixed(2)} ms`);
  }
}

if (wanted("memory")) {
  heading("Peak memory", "10,000 cases", "100,000 cases");
  for (const [name, extension, workers] of [
    ["SQLite", "jsonl", 0],
    ["PostgreSQL", "csv", 0],
    ["Submitter and worker", "jsonl", 1],
  ] as const) {
    const peaks = [];
    for (const count of [10_000, 100_000]) {
      await writeCases(count, extension);
      const store = name === "SQLite" ? `store${count}` : await postgres.database();
      const cost = await run(`cases.${extension} --judge rules --json --out results.json`, store, workers);
      peaks.push(`${Math.round(cost.mebibytes)}${workers ? ` and ${Math.round(cost.workerMebibytes)}` : ""} MiB`);
    }
    row(`${name}, .${extension}`, ...peaks);
  }
}
