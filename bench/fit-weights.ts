// Fits the grader's weights and writes them to src/grading/weights.ts.
// Usage: npx jiti bench/fit-weights.ts DATA [rules] [local] [llm]
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { packagePath } from "../src/core/package.ts";
import { WEIGHTS } from "../src/grading/weights.ts";
import { fit } from "./grading/fitting.ts";
import { examplesFor, observe, readersIn } from "./grading/observations.ts";

const [data, ...names] = process.argv.slice(2);
if (!data) throw new Error("Name the folder of labelled data. docs/grading.md describes it.");

const weights = { ...WEIGHTS };
for (const reader of readersIn(names)) weights[reader] = fit(await observe(reader, examplesFor(reader, data)));

const path = packagePath("src/grading/weights.ts");
writeFileSync(
  path,
  `// Written by bench/fit-weights.ts.
import type { Weights } from "./score.ts";

export const WEIGHTS: Readonly<Record<"rules" | "local" | "llm", Weights>> = ${JSON.stringify(weights)};\n`,
);
execFileSync(packagePath("node_modules/.bin/biome"), ["format", "--write", path], { stdio: "inherit" });
