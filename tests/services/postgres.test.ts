import { afterAll, expect, test } from "vitest";
import { storeContract } from "../store/contract.ts";
import { answerkey } from "../support/cli.ts";
import { tempFolder } from "../support/folder.ts";
import { PASSWORD, startPostgres } from "../support/postgres.ts";
import { openedStore } from "../support/store.ts";
import { recorded } from "../support/tickets.ts";

const postgres = await startPostgres();
afterAll(postgres.remove);

storeContract(async () => {
  const address = await postgres.database();
  return () => openedStore(address);
});

test("the commands give on PostgreSQL what they give on SQLite", async () => {
  const folder = tempFolder({ "cases.json": recorded(12) });
  const session = async (store: string) => {
    const outputs = [];
    for (const args of [
      ["run", "cases.json", "--judge", "rules", "--name", "a"],
      ["regrade", "a", "--scorers", "f1", "--name", "b"],
      ["resume", "b"],
      ["report", "a"],
    ]) {
      const { status, json } = await answerkey([...args, "--store", store, "--json"], folder);
      outputs.push([status, json.summary, json.results.map(({ elapsedMs, ...result }) => result)]);
    }
    return outputs;
  };
  expect(await session(await postgres.database())).toEqual(await session("sqlite"));
});

test("a run that the statistics do not cover costs a few reads for each row", async () => {
  const [store, folder] = [await postgres.database(), tempFolder({ "cases.json": recorded(600) })];
  const run = () => answerkey(["run", "cases.json", "--judge", "rules", "--store", store], folder);
  await run();
  const database = await openedStore(store);
  await database.define(["ANALYZE", "SELECT pg_stat_reset()"]);
  await run();
  const sql = "SELECT SUM(seq_tup_read + idx_tup_fetch)::int AS rows FROM pg_stat_user_tables";
  const reads = async () => (await database.query<{ rows: number }>(sql))[0]?.rows;
  await expect.poll(reads, { timeout: 10_000 }).toBeGreaterThan(600);
  expect(await reads()).toBeLessThan(20 * 600);
});

test("a database that is not there is named without its password", async () => {
  const { status, stderr } = await answerkey(["runs", "--store", `${await postgres.database()}x`], tempFolder());
  expect(status).toBe(2);
  expect(stderr).toMatch(/Cannot open the store at postgres:\/\/127.* does not exist/);
  expect(stderr).not.toContain(PASSWORD);
});
