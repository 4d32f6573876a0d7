import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { answerkey, BIN, cleanEnv, start } from "../support/cli.ts";
import { tempFolder } from "../support/folder.ts";
import { serveChat } from "../support/server.ts";
import { asking, mostlyRight, recorded, ticketNumber, tickets, until } from "../support/tickets.ts";

const asked = (server, from = 0) =>
  server.requests
    .slice(from)
    .map(({ json }) => ticketNumber(json.messages.at(-1).content))
    .sort((a, b) => a - b);

test.each([
  ["SIGKILL", null],
  ["SIGINT", 130],
] as const)("after %s, resume asks only what was in flight or not yet asked", async (signal, status) => {
  let hang = true;
  const server = await serveChat((question) =>
    hang && ticketNumber(question) > 7 ? undefined : mostlyRight(question),
  );
  const folder = tempFolder({ "cases.json": tickets(12) });
  const first = start(["run", "cases.json", ...asking(server.base)], folder);
  await until(() => server.requests.length === 10);
  first.child.kill(signal);
  expect((await first.finished).status).toBe(status);

  const partial = await answerkey(["report", "cases", "--json"], folder);
  expect([partial.status, partial.json.summary.total, partial.json.results.length]).toEqual([3, 12, 12]);

  hang = false;
  const resumed = await answerkey(["resume", "cases", "--json"], folder);
  expect(resumed.status).toBe(0);
  expect(asked(server, 10)).toEqual([8, 9, 10, 11, 12]);
  expect(resumed.json.summary).toMatchObject({ total: 12, passed: 9, failed: 3, errors: 0 });
  expect(resumed.json.results.filter((result) => result.verdict === "pass")).toHaveLength(9);
});

test.skipIf(process.platform === "win32")("a disk that fills stops the run, and resume finishes it", async () => {
  const server = await serveChat((question) => `${mostlyRight(question)}${"\n".repeat(20_000)}.`);
  const folder = tempFolder({ "cases.json": tickets(80) });
  // A limit on file size, in blocks of 512 bytes, fails writes as a full disk does.
  const args = [
    "-c",
    'ulimit -f 2000; exec "$@"',
    "sh",
    process.execPath,
    BIN,
    "run",
    "cases.json",
    ...asking(server.base),
  ];
  const child = spawn("sh", args, { cwd: folder, env: cleanEnv, stdio: ["ignore", "ignore", "pipe"] });
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, "close")]);
  expect(status).toBe(3);
  expect(stderr).toContain("Check that the disk has room");
  expect(server.requests.length).toBeLessThan(80);

  const { json } = await answerkey(["resume", "cases", "--json"], folder);
  expect(json.summary).toMatchObject({ total: 80, passed: 60, errors: 0 });
  expect(server.requests.length).toBeLessThanOrEqual(80 + 3);
});

test("a bad key stops the run at once, and resume takes the right one", async () => {
  const server = await serveChat((question, { headers }) =>
    headers.authorization === "Bearer right"
      ? mostlyRight(question)
      : { status: 401, json: { error: { message: "Bad key" } } },
  );
  const folder = tempFolder({ "cases.json": tickets(40) });
  expect((await answerkey(["run", "cases.json", ...asking(server.base), "--api-token", "wrong"], folder)).status).toBe(
    3,
  );
  expect(server.requests.length).toBeLessThanOrEqual(3);
  expect((await answerkey(["resume", "latest", "--api-token", "right"], folder)).status).toBe(0);
});

test("resume tries only the errors again, at the address that the assistant has moved to", async () => {
  const flaky = await serveChat((question) =>
    ticketNumber(question) === 2 ? { status: 400, text: "no" } : mostlyRight(question),
  );
  const moved = await serveChat(mostlyRight);
  const folder = tempFolder({ "cases.json": tickets(4) });
  await answerkey(["run", "cases.json", ...asking(flaky.base)], folder);
  expect((await answerkey(["resume", "cases", "--target", "openai:other"], folder)).status).toBe(2);
  expect((await answerkey(["resume", "cases", ...asking(moved.base)], folder)).status).toBe(0);
  expect(asked(moved)).toEqual([2]);
});

test("regrade asks nothing and leaves the first run as it was; resume refuses a scorer that has changed", async () => {
  const server = await serveChat(mostlyRight);
  const folder = tempFolder({ "cases.json": tickets(4), "mine.js": "export default () => 1;" });
  const { json: first } = await answerkey(
    ["run", "cases.json", ...asking(server.base), "--scorers", "./mine.js", "--json"],
    folder,
  );
  writeFileSync(join(folder, "mine.js"), "export default () => 0.5;");
  expect(await answerkey(["resume", first.run.id], folder)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("regrade"),
  });

  const { json: second } = await answerkey(["regrade", first.run.id, "--json"], folder);
  expect(second).toMatchObject({
    run: { regradedFrom: first.run.id },
    summary: { passed: 3, scores: { mine: { mean: 0.5 } } },
  });
  expect(server.requests).toHaveLength(4);
  expect((await answerkey(["report", first.run.id, "--json"], folder)).json).toEqual(first);
});

test("processes share a store that none of them has made yet", async () => {
  const folder = tempFolder({ "cases.json": recorded(300) });
  const runs = await Promise.all(
    ["a", "b", "c"].map((name) => answerkey(["run", "cases.json", "--judge", "rules", "--name", name], folder)),
  );
  expect(runs.map((run) => run.status)).toEqual([0, 0, 0]);
  const { json } = await answerkey(["runs", "--json"], folder);
  expect(json.runs.map((run) => [run.state, run.summary.passed])).toEqual(Array(3).fill(["complete", 225]));
});

test("regrade grades the retries too, and counts one only where the first attempt still fails", async () => {
  const folder = tempFolder({
    "cases.json": [
      { question: "Wrong at first?", reference: "Use port 443." },
      { question: "Wordy at first?", reference: "Use port 443." },
    ],
    "bot.mjs": `export default (question) => question.includes("earlier answer") === question.startsWith("Wrong")
      ? (question.startsWith("Wrong") ? "Use port 443." : "Hello there. Use port 443. Have a nice day.")
      : "Use port 80."`,
  });
  const asking = ["--target", "./bot.mjs", "--judge", "rules", "--retry"];
  const strict = await answerkey(["run", "cases.json", ...asking, "--f1", "0.9", "--json"], folder);
  expect(strict.json.summary).toMatchObject({ passed: 0, afterRetry: { passed: 1, failed: 1 } });
  const lenient = await answerkey(["regrade", "latest", "--f1", "0.1", "--json"], folder);
  expect(lenient.json.summary).toMatchObject({ passed: 1, afterRetry: { passed: 2, failed: 0, errors: 0 } });
});

test("one Ctrl-C ends a command that is stuck before its run starts", async () => {
  const stuck = "console.log('loading'); await new Promise((done) => setTimeout(done, 1e6));";
  const folder = tempFolder({ "cases.json": tickets(1), "stuck.mjs": stuck });
  const { child, output, finished } = start(
    ["run", "cases.json", "--judge", "rules", "--target", "./stuck.mjs"],
    folder,
  );
  await expect.poll(() => output.stderr, { timeout: 20_000 }).toContain("loading");
  child.kill("SIGINT");
  expect((await finished).status).toBe(130);
});
