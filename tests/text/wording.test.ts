import { expect, test } from "vitest";
import { similarityText, solutionName } from "../../src/text/wording.ts";

test.each([
  [undefined, "Solution 3"],
  ["Printer offline", "Solution 3: Printer offline"],
  ["Solution 3: Printer offline", "Solution 3: Printer offline"],
])("a solution titled %s shows its number once", (title, name) => {
  expect(solutionName("3", title)).toBe(name);
});

test("thresholds that a high combined score makes up for read as met", () => {
  expect(similarityText({ passed: true, shortfalls: [{ score: "bleu", value: 0.05, threshold: 0.1 }] })).toMatch(
    /^Met/,
  );
});
