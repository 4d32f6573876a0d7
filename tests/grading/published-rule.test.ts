import { readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { publishedRule } from "../../bench/published-rule.ts";
import { buildChecklist } from "../../src/grading/checklist.ts";
import { hasShared, readJsonLines, sharedPath } from "../support/shared.ts";

it.each([
  [" 8080.", [1, 2], true],
  ["80", [1, 2], true],
  ["", [1, 2], true],
  ["8443", [1, 2], false],
  [null, [1, 2], false],
  ["8080", [2, 1], false],
  ["8080", [1], false],
])("the published rule, given %j for 8080 and the steps %j, says %s", (fill, stepOrder, passed) => {
  expect(publishedRule(["8080"], 2, { fills: [fill], stepOrder })).toBe(passed);
});

it.skipIf(!hasShared)("the published rule over our checklist's facts gives every published score", () => {
  const folder = sharedPath("data/techqa");
  const rows = [1, 2, 3].flatMap((n) => JSON.parse(readFileSync(`${folder}/techqa${n}.json`, "utf8")));
  const references = new Map(rows.map((row) => [row.id, row.ground_truth]));
  const readings = readdirSync(`${folder}/readings`).flatMap((file) => readJsonLines(`${folder}/readings/${file}`));
  const differing = readings.filter(({ id, fills, step_order, steps, score }) => {
    const marked = buildChecklist(references.get(id)).facts.filter(({ kind }) => kind === "marked");
    // The study did not blank bold text that runs over several lines.
    const terms = marked.map(({ text }) => text).filter((text) => !text.includes("\n"));
    return Number(publishedRule(terms, steps, { fills, stepOrder: step_order })) !== score;
  });
  expect(readings.length).toBeGreaterThan(2000);
  expect(differing).toEqual([]);
});
