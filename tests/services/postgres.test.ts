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

test("a database that is not there is named without its password", async () => {
  const { status, stderr } = await answerkey(["runs", "--store", `${await postgres.database()}x`], tempFolder());
  expect(status).toBe(2);
  expect(stderr).toMatch(/Cannot open the store at postgres:\/\/127.* does not exist/);
  expect(stderr).not.toContain(PASSWORD);
});
