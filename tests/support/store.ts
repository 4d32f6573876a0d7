import { onTestFinished } from "vitest";
import { openStore } from "../../src/store/open.ts";

/** Opens the store at `location` until the test ends. */
export async function openedStore(location: string) {
  const database = await openStore(location);
  onTestFinished(() => database.close());
  return database;
}
