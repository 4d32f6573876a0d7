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
