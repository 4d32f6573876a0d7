import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { BIN } from "../support/cli.ts";

function importsOf(file: string): string[] {
  const names = Array.from(readFileSync(file, "utf8").matchAll(/^import .*"(.+)";$/gm), ([, name = ""]) => name);
  return names.flatMap((name) => (name.startsWith(".") ? importsOf(join(dirname(file), name)) : name));
}

test("--version and --help load no package but commander", () => {
  expect(new Set(importsOf(BIN).filter((name) => !name.startsWith("node:")))).toEqual(new Set(["commander"]));
});
