import { spawnSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { packagePath } from "../../src/core/package.ts";
import { freshCache, tiny } from "./support.ts";

function statusAfter(ending: string) {
  const options = { judge: "rules", scorers: ["bertscore"], bertscoreModel: tiny("bert"), bertscoreLayer: 1 };
  const program = `
    const { grade } = await import(${JSON.stringify(pathToFileURL(packagePath("dist/index.js")))});
    const score = (n) => grade({ question: "q", reference: "open it", answer: "the port ".repeat(n) }, ${JSON.stringify(options)});
    await score(1);
    ${ending}`;
  const env = { ...process.env, ...freshCache().env };
  return spawnSync(process.execPath, ["--input-type=module", "-e", program], { env, timeout: 20_000 }).status;
}

test("a loaded model does not keep a program from ending", () => {
  expect(statusAfter("")).toBe(0);
});

test("a program that exits while a model is at work keeps its status", () => {
  expect(statusAfter("score(20_000); await score(2); setTimeout(() => process.exit(7), 20);")).toBe(7);
});
