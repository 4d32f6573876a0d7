import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** Public data kept beside the checkout. Tests that need it skip when it is absent. */
export const sharedPath = (relative = "") => fileURLToPath(new URL(`../../../shared/${relative}`, import.meta.url));

export const hasShared = existsSync(sharedPath("data"));

export const readJsonLines = (path: string) =>
  readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
