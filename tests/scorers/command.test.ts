import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { openCommandScorer } from "../../src/scorers/command.ts";
import { tempFolder } from "../support/folder.ts";

const PROGRAM = `
import { createInterface } from "node:readline";
console.log("Loading the model...");
for await (const line of createInterface(process.stdin)) {
  const { id, answer } = JSON.parse(line);
  if (answer === "crash") throw new Error("out of memory");
  if (answer === "hang") for (;;) await new Promise((wake) => setTimeout(wake, 1000));
  const reply = { refuse: { id, error: "no claims" }, stale: { id: id - 1, score: 1 }, vague: { id, score: null } }[answer];
  console.log(JSON.stringify(reply ?? { id, score: answer.length, comment: answer, usd: 0.5 }));
}`;

async function open(source = PROGRAM, seconds = 30) {
  const script = join(tempFolder({ "length.mjs": source }), "length.mjs");
  const command = `exec:"${process.execPath}" "${script}"`;
  const scorer = await openCommandScorer(command, seconds);
  onTestFinished(() => scorer.close?.());
  const score = (answer: string, signal = new AbortController().signal) =>
    scorer.score({ question: "q", answer, reference: "r", references: ["r"], metadata: {} }, signal);
  return { scorer, score, script, command };
}

it("passes any text as data, and matches replies to requests", async () => {
  const { score } = await open();
  const answers = ["$(echo no) `x`\n; exit", "端口\u2028😀", "x".repeat(200_000)];
  expect(await Promise.all(answers.map((answer) => score(answer)))).toMatchObject(
    answers.map((comment) => ({ value: { values: { length: comment.length }, comment, usage: { usd: 0.5 } } })),
  );
});

it.each([
  ["refuse", /^no claims$/],
  ["crash", /ended with status 1.*out of memory/s],
  ["stale", /must repeat the request's "id"/],
  ["vague", /but wrote \{"id":1,"score":null\}/],
])("loses only the answer on which the command goes wrong: %s", async (answer, message) => {
  const { score } = await open();
  await expect(score(answer)).rejects.toThrow(message);
  expect(await score("fine")).toMatchObject({ value: { values: { length: 4 } } });
});

it("kills a command that does not reply in time", async () => {
  await expect((await open(PROGRAM, 0.5)).score("hang")).rejects.toThrow(/did not reply within 0.5 s/);
});

it("stops starting a command that never works", async () => {
  const { score, script } = await open(`(await import("node:fs")).appendFileSync(process.argv[1] + ".log", "x");`);
  for (let i = 0; i < 6; i++) await expect(score("a")).rejects.toThrow(/before it replied/);
  expect(readFileSync(`${script}.log`, "utf8")).toBe("xxx");
});

it("changes its signature when the script changes", async () => {
  const { scorer, script, command } = await open();
  writeFileSync(script, `${PROGRAM};`);
  const { signature } = await openCommandScorer(`mine=${command}`, 1);
  expect(signature.name).toBe("mine");
  expect(signature.version).not.toBe(scorer.signature.version);
});
