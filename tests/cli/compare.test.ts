import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { answerkey } from "../support/cli.ts";
import { tempFolder } from "../support/folder.ts";
import { serveChat } from "../support/server.ts";
import { asking, mostlyRight, recorded, rightAnswer, ticketNumber, tickets } from "../support/tickets.ts";

async function project() {
  const folder = tempFolder({
    "good.json": recorded(32, rightAnswer),
    "bad.json": recorded(32, mostlyRight),
    "tickets.json": tickets(32),
  });
  const cli = (command: string, ...more: string[]) => answerkey([...command.split(" "), ...more], folder);
  await cli("run good.json --judge rules --name nightly --out base.json");
  return { cli, read: (name: string) => readFileSync(join(folder, name), "utf8") };
}

it("gates a run on its baseline, and compares stored and exported runs alike", async () => {
  const { cli, read } = await project();
  const gated = await cli("run bad.json --judge rules --name nightly --baseline nightly --out new.json --out r.md");
  expect(gated.status).toBe(1);
  expect(read("r.md")).toMatch(/Significant regression.*### Regressed \(8\)/s);

  const { status, json } = await cli("compare base.json nightly --json");
  expect([status, json.difference, json.p, json.regressed.length, json.fixed]).toEqual([1, -0.25, 2 / 2 ** 8, 8, []]);
  expect((await cli("compare base.json new.json --store elsewhere --json")).json).toEqual(json);
  expect(await cli("compare nightly new.json --json")).toMatchObject({ status: 0, json: { p: 1 } });
  expect(await cli("compare new.json base.json --out c.md")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Significant improvement"),
  });
  expect(read("c.md")).toContain("### Fixed (8)");
});

it("is incomplete, not passed and not regressed, while either side has errors", async () => {
  const { cli } = await project();
  const { base } = await serveChat((question) =>
    ticketNumber(question) % 4 ? rightAnswer(question) : { status: 400 },
  );
  await cli("run tickets.json --name broken", ...asking(base));
  expect(await cli("compare nightly broken --json")).toMatchObject({ status: 3, json: { regressed: [], cases: 24 } });
  expect((await cli("run good.json --judge rules --baseline broken")).status).toBe(3);
});

it("refuses a baseline that is missing, graded otherwise or about other cases, before anything is asked", async () => {
  const { cli, read } = await project();
  const assistant = await serveChat(rightAnswer);
  const other = JSON.parse(read("base.json"));
  other.run.signatures.grader.version = "0";
  const file = join(tempFolder({ "old.json": other }), "old.json");
  const unrelated = join(tempFolder({ "other.json": [{ question: "Where?", reference: "Here." }] }), "other.json");
  const refusals = [
    [await cli("run --baseline base.json", unrelated, ...asking(assistant.base)), /base.json shares no case/],
    [await cli("compare .answerkey nightly"), /.answerkey is a folder/],
    [await cli("compare", file, "nightly"), /different signatures.*answerkey regrade/],
    [await cli("run tickets.json --baseline", file, ...asking(assistant.base)), /different signatures/],
    [await cli("run tickets.json --baseline nope.json", ...asking(assistant.base)), /no file nope.json/],
    [await cli("compare good.json nightly"), /good.json is not an exported run/],
  ] as const;
  for (const [{ status, stderr }, message] of refusals)
    expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
  expect(assistant.requests).toEqual([]);
});

it("does not let a run write over the baseline that it is held against", async () => {
  const { cli, read } = await project();
  const before = read("base.json");
  expect((await cli("run bad.json --judge rules --baseline base.json --out ./base.json")).status).toBe(2);
  expect(read("base.json")).toBe(before);
});
