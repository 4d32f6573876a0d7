import { InputError, messageOf } from "../core/errors.ts";
import type { Database } from "./database.ts";
import { migrate } from "./migrations.ts";

export function isPostgres(location: string): boolean {
  return /^postgres(ql)?:\/\//i.test(location);
}

/** Opens a folder or a `postgres://` address, creating and migrating what it has to. */
export async function openStore(location: string): Promise<Database> {
  const database = isPostgres(location) ? await openPostgres(location) : await openSqlite(location);
  try {
    await migrate(database);
    return database;
  } catch (error) {
    await database.close();
    throw error;
  }
}

async function openPostgres(address: string): Promise<Database> {
  const { Postgres } = await import("./postgres.ts");
  return Postgres.connect(address);
}

async function openSqlite(folder: string): Promise<Database> {
  if (/^[a-z][a-z\d+.-]+:\/\//i.test(folder)) {
    throw new InputError("--store takes a folder or an address that starts with postgres://.");
  }
  const { Sqlite } = await import("./sqlite.ts");
  try {
    return new Sqlite(folder);
  } catch (error) {
    throw new InputError(`Cannot open the store in ${folder}: ${messageOf(error)}. Name another folder with --store.`);
  }
}
