import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { packagePath } from "../../src/core/package.ts";
import { cleanEnv } from "../support/cli.ts";

const folder = mkdtempSync(join(tmpdir(), "answerkey-install-"));
// What `npm run` passes down from the checkout's .npmrc would hide a failing install.
const env = Object.fromEntries(Object.entries(cleanEnv).filter(([name]) => !name.startsWith("npm_")));
const call = (program: string, args: string[], cwd = folder) =>
  execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] });

beforeAll(() => {
  call("npm", ["pack", "--pack-destination", folder], packagePath(""));
  const [tarball] = readdirSync(folder);
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  call("npm", ["install", "--engine-strict", `./${tarball}`]);
}, 600_000);
afterAll(() => rmSync(folder, { recursive: true, force: true }));

test("the installed command runs the demo with the local models, and writes a page", () => {
  const { runs } = JSON.parse(call("node_modules/.bin/answerkey", ["demo", "--json"]));
  expect(runs.map(({ run, summary }) => [run.signatures.grader.name, summary.total, summary.errors])).toEqual([
    ["local", 20, 0],
    ["local", 20, 0],
  ]);
  call("node_modules/.bin/answerkey", ["report", "demo-after", "--out", "report.html"]);
  expect(statSync(join(folder, "report.html")).size).toBeGreaterThan(100_000);
});

test("a strict TypeScript program compiles against the installed library, and runs", () => {
  writeFileSync(
    join(folder, "use.ts"),
    `import { evaluate, grade, type Result } from "answerkey";
     const item = { question: "Which port?", reference: "Use port 8443." };
     const one: Result = await grade({ ...item, answer: "Use port 8080." }, { judge: "rules" });
     const { summary } = await evaluate({ dataset: [item], target: async () => "Use port 8443.", judge: "rules" });
     console.log(one.verdict, summary.passed);`,
  );
  const types = ["--types", "node", "--typeRoots", packagePath("node_modules/@types")];
  call(packagePath("node_modules/.bin/tsc"), ["--strict", "--module", "nodenext", ...types, "use.ts"]);
  expect(call(process.execPath, ["use.js"]).trim()).toBe("fail 1");
});

test("the install stays small", () => {
  const packages = call("npm", ["ls", "--all", "--parseable"]).trim().split("\n").length - 1;
  const megabytes = Number.parseInt(call("du", ["-sm", "node_modules"]), 10);
  expect(packages).toBeLessThan(116);
  expect(megabytes).toBeLessThan(350);
});
