import { expect, test } from "vitest";
import { answerkey } from "../support/cli.ts";
import { tempFolder } from "../support/folder.ts";
import { recorded } from "../support/tickets.ts";

test.each([
  ["judgeBase: http://127.0.0.1:9/v1?api-key=planted-secret"],
  ["judgeBase: http://me:planted-secret@127.0.0.1:9/v1"],
  ["judgeParameters: { api_key: planted-secret }"],
])("refuses to store %s, even while no LLM is asked", async (setting) => {
  const folder = tempFolder({ "cases.json": recorded(1), "answerkey.yaml": setting });
  const { status, stdout, stderr } = await answerkey(["run", "cases.json", "--judge", "rules", "--json"], folder);
  expect(stdout + stderr).not.toContain("planted-secret");
  expect(status).toBe(2);
});
