import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packagePath } from "../../src/core/package.ts";
import { readDataset } from "../../src/datasets/read.ts";
import { serveJudge } from "../support/judge.ts";
import { langfuseProject } from "../support/langfuse-project.ts";
import { serve } from "../support/server.ts";

const EXAMPLE = packagePath("examples/code-base-questions.md");

test("the example names only files that exist", () => {
  const paths = readFileSync(EXAMPLE, "utf8").match(/(?<=`)(?:src|docs)\/[^`]+/g)!;
  expect(paths.length).toBeGreaterThan(5);
  expect(paths.filter((path) => !existsSync(packagePath(path)))).toEqual([]);
});

test("the commands of langfuse-evals give its four evaluators and four run figures", async () => {
  const { cases } = (await readDataset(EXAMPLE)).dataset;
  const coreStory = await serve(({ path, json }) => {
    if (!path.endsWith("/messages")) return { status: 201, json: { id: 1 } };
    const known = cases.find((item) => item.question === json.query && item.category !== "Advanced");
    return { events: [{ type: "token", delta: known?.references[0].text ?? "I don't know." }, { type: "done" }] };
  });
  const judge = await serveJudge(({ answer, reference }) =>
    JSON.stringify({ reason: "Compared.", label: answer === reference ? "correct" : "incorrect" }),
  );
  const { cli, fake } = await langfuseProject({ "q.md": readFileSync(EXAMPLE) });
  const env = { ANSWERKEY_LANGFUSE: "true", CHAT_API_BASE: coreStory.url, CHAT_API_TOKEN: "chat-token" };
  await cli("dataset load --from-markdown q.md --name code", env);
  const judging = `--judge openai:m --judge-base ${judge.base} --skip-cloze-fact --skip-step-restore`;
  const run = await cli(
    `run --dataset code --project-id 42 --name Baseline --concurrency 3 --timeout 180 ${judging}`,
    env,
  );

  expect(run.status).toBe(0);
  expect(run.stdout).toMatch(/total_score +24 +out of 40 points.*\naverage_score +2 +Good/);
  const scores = Object.fromEntries([...fake.state.scores.values()].map(({ name, value }) => [name, value]));
  expect(scores).toMatchObject({
    ...{ expert_score: 0, keyword_coverage: 0, completeness: expect.any(Number), answered: 0 },
    ...{ total_score: 24, average_score: 2, answer_rate: 8 / 12 },
    category_breakdown: "Basic 3.00, Intermediate 3.00, Advanced 0.00",
  });
});
