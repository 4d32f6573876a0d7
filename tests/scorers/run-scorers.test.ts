import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { golden, langfuseProject } from "../support/langfuse-project.ts";

test("users' scorers of answers and of runs are shown, stored and published, and their logs stay out of the JSON", async () => {
  const { cli, folder, fake } = await langfuseProject({
    "d.json": golden(3),
    "size.ts":
      'export default ({ answer }) => { console.log("noise"); return answer.includes("22") ? "short" : "long" }',
    "longest.js": "module.exports = ({ results }) => ({ value: results.length, comment: results[2].scores.size })",
    "broken.mjs": 'export default () => { throw new Error("no good") }',
  });
  const run = await cli("run d.json --scorers size.ts --run-scorers longest.js,broken.mjs --langfuse --json");
  expect(run.status).toBe(0);
  expect(run.json.summary.runScores).toEqual([{ name: "longest", value: 3, comment: "short" }]);
  expect(run.json.summary.warnings).toEqual([{ message: "The run scorer broken.mjs failed: no good", count: 1 }]);
  expect([...fake.state.scores.values()].map(({ name }) => name)).toEqual(expect.arrayContaining(["size", "longest"]));

  rmSync(join(folder, "longest.js"));
  expect((await cli("report latest")).stdout).toMatch(/longest +3 +short/);
  expect((await cli("run d.json --run-scorers longest.js")).status).toBe(2);
});
