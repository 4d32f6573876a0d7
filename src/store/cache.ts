import type { Cache } from "../core/cache.ts";
import { type Database, insertAll } from "./database.ts";

export function storeCache(database: Database): Cache {
  return {
    async get(key) {
      const [row] = await database.query<{ value: string }>("SELECT value FROM cache WHERE key = ?", [key]);
      return row && JSON.parse(row.value);
    },
    async set(key, value) {
      await database.write(insertAll("cache", [{ key, value: JSON.stringify(value) }]));
    },
  };
}
