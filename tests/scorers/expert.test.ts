import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { InputError } from "../../src/core/errors.ts";
import { openScorers } from "../../src/scorers/registry.ts";
import { tempFolder } from "../support/folder.ts";
import { connectJudge, serveJudge } from "../support/judge.ts";

const signal = new AbortController().signal;
const input = { question: "Port?", reference: "8443", references: ["8443"], answer: "It is 8443.", metadata: {} };
const TONE = `instructions: Rate the tone.
levels:
  - { label: warm, score: 1, description: Friendly. }
  - { label: curt, score: -0.5, description: Abrupt. }
`;
const rubricFile = (content: string, name = "tone.yaml") => join(tempFolder({ [name]: content }), name);

async function open(name: string, reply: object) {
  const server = await serveJudge(() => JSON.stringify(reply));
  const [scorer] = await openScorers([name], { llm: connectJudge(server.base) });
  return { scorer: scorer!, requests: server.requests };
}

describe("expert_score", () => {
  it.each([
    ["correct", 3],
    ["mostly_correct", 2],
    ["partly_correct", 1],
    ["incorrect", 0],
  ])("turns %s into %i, whatever number the judge adds", async (label, score) => {
    const { scorer } = await open("expert_score", { reason: "Because.", label, score: 10 });
    expect(await scorer.score(input, signal)).toEqual({
      status: "scored",
      value: {
        values: { expert_score: score },
        comment: `${label}: Because.`,
        usage: { inputTokens: 10, outputTokens: 5 },
      },
    });
  });

  it("is skipped without an LLM, even for an empty answer", async () => {
    const [scorer] = await openScorers(["expert_score"]);
    expect(await scorer!.score({ ...input, answer: "" }, signal)).toMatchObject({ status: "skipped" });
  });

  it("gives an empty answer 0 without asking", async () => {
    const { scorer, requests } = await open("expert_score", { reason: "Flawless.", label: "correct" });
    expect(await scorer.score({ ...input, answer: " \n" }, signal)).toMatchObject({
      value: { values: { expert_score: 0 } },
    });
    expect(requests).toEqual([]);
  });

  it("throws on a label that is not in the rubric", async () => {
    const { scorer } = await open("expert_score", { reason: "Wow.", label: "superb" });
    await expect(scorer.score(input, signal)).rejects.toThrow(/no usable reply/);
  });
});

describe("a user's rubric", () => {
  it("scores under its file's name", async () => {
    const { scorer, requests } = await open(rubricFile(TONE), { reason: "No greeting.", label: "curt" });
    expect(await scorer.score(input, signal)).toMatchObject({ value: { values: { tone: -0.5 } } });
    expect(requests[0]!.json.messages[0].content).toMatch(/Rate the tone\..*- curt: Abrupt\./s);
  });

  it("signs differently once it is edited", async () => {
    const [a, b] = await Promise.all([TONE, TONE.replace("-0.5", "0")].map((text) => openScorers([rubricFile(text)])));
    expect(a![0]!.signature).not.toEqual(b![0]!.signature);
  });

  it.each([
    ["", /tone.yaml: instructions: give some text/],
    ["just words", /tone.yaml must hold settings/],
    ["levels: [", /tone.yaml is not valid YAML/],
    [TONE.replace("-0.5", "low"), /tone.yaml: levels, item 2, score: give a number/],
    [TONE.replace("curt", "warm"), /its own label/],
    [`name: expert_score\n${TONE}`, /"expert_score" is taken/],
  ])("is refused when it reads %j", async (content, message) => {
    const opening = openScorers([rubricFile(content)]);
    await expect(opening).rejects.toThrow(message);
    await expect(opening).rejects.toThrow(InputError);
  });
});
