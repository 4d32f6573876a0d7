// Each feature at its usual size and at ten times that, as a whole process on inputs that no earlier run has seen.
// Usage: npx jiti bench/features.ts [cases] [texts] [models] [limits]
import { randomInt } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { packagePath } from "../src/core/package.ts";
import { seededRandom } from "../src/stats/random.ts";
import { WRITERS } from "./support/formats.ts";
import { startLangfuse } from "./support/langfuse.ts";
import { ANSWERKEY, type Cost, heading, measure, row, scratch, shown, wanted } from "./support/measure.ts";
import { oversized } from "./support/oversized.ts";
import { numbered, prose, step, type Ticket, ticket, tickets } from "./support/tickets.ts";

/** A row's name, and the arguments of the command line or else what to measure. */
type Work = readonly [name: string, what: string | ((folder: string) => Promise<Cost>)];

const USUAL_CASES = 300;
const HEAP_CAP = "--max-old-space-size=512";
const SCORERS = ["f1", "bleu", "rouge", "keyword_coverage", "completeness", "answered"];
const REPORTS = ["json", "html", "md", "xml", "csv", "txt", "xlsx"].map(
  (extension): Work => [`report, .${extension}`, `report a --out report.${extension}`],
);
const seed = randomInt(1000);
const root = scratch();

function command(args: string, folder: string, env: NodeJS.ProcessEnv = {}, statuses = [0, 1]): Promise<Cost> {
  return measure([...ANSWERKEY, ...args.split(" ")], folder, { env: { ANSWERKEY_JUDGE: "rules", ...env }, statuses });
}

function library(code: string): Work[1] {
  const program = `import { evaluate, grade, loadDataset } from "${pathToFileURL(packagePath("dist/index.js"))}"; ${code}`;
  return (folder) => measure([process.execPath, "--input-type=module", "-e", program], folder);
}

async function push(folder: string): Promise<Cost> {
  const { env, close } = await startLangfuse();
  return command("push a", folder, env).finally(close);
}

/** One table. `filesFor` gives the files of a folder at 1 or 10 times the usual size. */
async function table(
  titles: [string, string, string],
  filesFor: (scale: number) => Record<string, string | Promise<Buffer>>,
  works: readonly Work[],
): Promise<void> {
  const folders = [];
  for (const scale of [1, 10]) {
    const folder = join(root, `${titles[0]} ${scale}`);
    mkdirSync(folder);
    for (const [name, content] of Object.entries(filesFor(scale))) writeFileSync(join(folder, name), await content);
    folders.push(folder);
  }
  heading(...titles);
  for (const [name, what] of works) {
    const costs = [];
    for (const folder of folders) costs.push(await (typeof what === "string" ? command(what, folder) : what(folder)));
    row(name, ...costs.map(shown));
  }
}

function manyCases(scale: number): Record<string, string | Promise<Buffer>> {
  const cases = tickets(USUAL_CASES * scale, seed);
  return {
    ...Object.fromEntries(Object.entries(WRITERS).map(([extension, write]) => [`cases.${extension}`, write(cases)])),
    "labelled.json": JSON.stringify(cases.map((item, index) => ({ ...item, label: index % 3 > 0 }))),
    "one.json": JSON.stringify(cases[0]),
  };
}

function longTexts(scale: number): Record<string, string> {
  const [random, usual] = [seededRandom(seed), ticket(0, seed)];
  const long = prose(random, 300 * scale).slice(0, 20_000 * scale);
  const steps = numbered(Array.from({ length: 20 * scale }, () => step(random)));
  const cases: Record<string, Ticket> = {
    answer: { ...usual, id: "answer", answer: `${long} ${usual.answer}` },
    steps: { ...usual, id: "steps", reference: steps, answer: steps.replaceAll("**", "").replaceAll("limit", "cap") },
    unspaced: { ...usual, id: "unspaced", answer: long.replace(/\W/g, "x") },
  };
  return { "cases.json": JSON.stringify(Object.values(cases)), "one.json": JSON.stringify(usual) };
}

const SHAPES = { answer: "a long answer", steps: "many steps", unspaced: "no spaces" };
const eachShape = (name: string, flags: string): Work[] =>
  Object.entries(SHAPES).map(([id, shape]) => [`${name}, ${shape}`, `run cases.json --question-id ${id} ${flags}`]);

if (wanted("cases")) {
  await table(["Feature", `${USUAL_CASES} cases`, `${10 * USUAL_CASES} cases`], manyCases, [
    ...Object.keys(WRITERS).map((extension): Work => [`read, .${extension}`, `dataset show cases.${extension} --json`]),
    ["dataset load", "dataset load cases.json"],
    ["run", "run cases.json --name a"],
    ["regrade", "regrade a --name b"],
    ["compare", "compare a b"],
    ...REPORTS,
    ["bench", "bench labelled.json"],
    ["calibrate", "calibrate labelled.json --store other"],
    ["push", push],
    ["`evaluate()`", library('await evaluate({ dataset: "cases.json", judge: "rules" })')],
    [
      "`grade()` for each",
      library(`for (const { question, references, answer } of (await loadDataset("cases.json")).cases)
        await grade({ question, reference: references[0].text, answer }, { judge: "rules" })`),
    ],
  ]);
}

if (wanted("texts")) {
  await table(["Long texts", "20 kB, 20 steps", "200 kB, 200 steps"], longTexts, [
    ...eachShape("`rules`", "--judge rules"),
    ["all three", "run cases.json --name a"],
    ...SCORERS.map((scorer): Work => [`with ${scorer}`, `run cases.json --scorers ${scorer}`]),
    ...REPORTS,
  ]);
}

if (wanted("models")) {
  await table(["With models", "20 kB, 20 steps", "200 kB, 200 steps"], longTexts, [
    ...eachShape("`local`", "--judge local"),
    ...eachShape("BERTScore", "--scorers bertscore"),
  ]);
  heading("`check` from cold", "One usual answer");
  for (const judge of ["rules", "local"]) {
    row(`\`${judge}\``, shown(await command(`check one.json --judge ${judge}`, join(root, "With models 1"))));
  }
}

if (wanted("limits")) {
  heading(`Refused, under \`${HEAP_CAP}\``, "Cost");
  for (const [what, name, write] of oversized) {
    await write(join(root, name));
    row(what, shown(await command(`run ${name}`, root, { NODE_OPTIONS: HEAP_CAP }, [2])));
  }
}
