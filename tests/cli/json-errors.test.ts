import { expect, test } from "vitest";
import { answerkey } from "../support/cli.ts";
import { tempFolder } from "../support/folder.ts";

test.each([
  [["run", "missing.csv"], /no such file/],
  [["run", "--no-such-flag"], /unknown option/],
  [["report", "nothing"], /no run "nothing"/],
])("with --json, %j still prints one JSON document", async (args, message) => {
  const { status, json, stderr } = await answerkey([...args, "--json"], tempFolder());
  expect(status).toBe(2);
  expect(json).toEqual({ error: expect.stringMatching(message) });
  expect(stderr).toMatch(message);
});
