import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { InputError } from "../../src/core/errors.ts";
import { openScorers } from "../../src/scorers/registry.ts";
import { tempFolder } from "../support/folder.ts";

async function open(source: string, file = "tone.mjs") {
  const path = join(tempFolder({ [file]: source }), file);
  const [scorer] = await openScorers([path]);
  onTestFinished(() => scorer.close!());
  const score = (answer: string, signal = new AbortController().signal) =>
    scorer.score({ question: "Q", answer, reference: "R", references: ["R"], metadata: { tier: 2 } }, signal);
  return { path, scorer, score };
}

test("a TypeScript function gets the four fields, and its file names the score", async () => {
  const { score } = await open(
    "export default (input: object) => ({ value: 1, comment: JSON.stringify(input) })",
    "tone.ts",
  );
  const comment = '{"question":"Q","answer":"A","reference":"R","metadata":{"tier":2}}';
  expect(await score("A")).toEqual({ status: "scored", value: { values: { tone: 1 }, comment } });
});

test("numbers, booleans and categories are values, null skips, and anything else fails", async () => {
  const { score } = await open("export const name = 'mine'; export const f = async ({ answer }) => eval(answer)");
  for (const value of [0, false, "curt"]) {
    expect(await score(JSON.stringify(value))).toMatchObject({ value: { values: { mine: value } } });
  }
  expect(await score("({ value: null, comment: 'no link' })")).toEqual({ status: "skipped", reason: "no link" });
  for (const returned of ["NaN", "Infinity", "undefined", "[ 1 ]"]) {
    await expect(score(returned)).rejects.toThrow(`It returned ${returned}.`);
  }
});

test.each([
  ["throw new Error('no good')", "no good"],
  ["for (;;);", "within 1 s"],
  ["await new Promise(() => {})", "within 1 s"],
  ["process.exit(1)", "ended its thread"],
  ["await new Promise(() => setTimeout(() => { throw new Error('late') }))", "late"],
])("%s costs only its own value", async (fault, message) => {
  const { score } = await open(`export const timeoutSeconds = 1;
    export default async ({ answer }) => { if (answer === "bad") { ${fault} } return answer.length }`);
  const [before, bad, after] = await Promise.allSettled(["a", "bad", "ab"].map((answer) => score(answer)));
  expect(bad).toMatchObject({ reason: { message: expect.stringContaining(message) } });
  expect([before, after]).toMatchObject([1, 2].map((tone) => ({ value: { value: { values: { tone } } } })));
});

test("cancelling ends an endless loop", async () => {
  const { score } = await open("export default () => { for (;;); }");
  await expect(score("A", AbortSignal.timeout(50))).rejects.toMatchObject({ name: "TimeoutError" });
});

test("the signature follows the file's content", async () => {
  const { path, scorer } = await open("export default () => 1");
  writeFileSync(path, "export default () => 2");
  const [edited] = await openScorers([path]);
  await edited.close!();
  expect(edited.signature.version).not.toBe(scorer.signature.version);
});

test("a module that cannot serve is refused before anything is asked", async () => {
  const folder = tempFolder({ "none.mjs": "export default 1", "bleu.mjs": "export default () => 1" });
  const refusal = (...names) => openScorers(names).catch((error) => error instanceof InputError && error.message);
  expect(await refusal(join(folder, "none.mjs"))).toMatch(/must export one function/);
  expect(await refusal(join(folder, "absent.ts"))).toMatch(/there is no file/);
  expect(await refusal(join(folder, "bleu.mjs"))).toMatch(/"bleu" is taken/);
  expect(await refusal("blue")).toMatch(/Choose from .*bleu/);
  expect(await refusal("constructor")).toMatch(/no scorer/);
});
