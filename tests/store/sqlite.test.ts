import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openStore } from "../../src/store/open.ts";
import { tempFolder } from "../support/folder.ts";
import { openedStore } from "../support/store.ts";
import { storeContract } from "./contract.ts";

storeContract(async () => {
  const folder = tempFolder();
  return () => openedStore(folder);
});

test("a file that is no store is named, with the remedy", async () => {
  const folder = tempFolder({ "answerkey.db": "Not a database, though long enough to be taken for one.".repeat(20) });
  await expect(openStore(folder)).rejects.toThrow(/Cannot open the store .* --store/);
});

test("a closed store is whole in its one file, so that a copy of it loses nothing", async () => {
  const folder = tempFolder();
  const database = await openStore(folder);
  await database.define(["CREATE TABLE notes (text TEXT)", "INSERT INTO notes VALUES ('kept')"]);
  await database.close();
  const copy = await openedStore(tempFolder({ "answerkey.db": readFileSync(join(folder, "answerkey.db")) }));
  expect(await copy.query("SELECT text FROM notes")).toEqual([{ text: "kept" }]);
});
