import { join } from "node:path";
import { expect, test } from "vitest";
import { FatalError } from "../../src/core/errors.ts";
import { openModule } from "../../src/core/user-module.ts";
import { tempFolder } from "../support/folder.ts";
import { open } from "./support.ts";

const openSource = (source: string, name = "bot.ts", timeoutSeconds = 20) =>
  open({ flags: { target: join(tempFolder({ [name]: source }), name) }, policy: { timeoutSeconds } });

test.each([
  ["bot.ts", "export default async (q: string, { id }: { id: string }) => `<think>R</think>${q} ${id}`"],
  ["bot.mjs", "export const ask = (q, { id }) => ({ text: `${q} ${id}` })"],
  ["bot.cjs", "module.exports = (q, { id }) => ({ answer: `${q} ${id}` })"],
  ["my bot #1.js", "export default (q, { id }) => `${q} ${id}`"],
])("%s is asked", async (name, source) => {
  expect((await (await openSource(source, name))()).text).toBe("Q 7");
});

test("sources and usage are kept", async () => {
  const ask = await openSource(
    'export default () => ({ text: "A", sources: ["a.md"], usage: { inputTokens: 1, outputTokens: 2 } })',
  );
  expect(await ask()).toMatchObject({ sources: [{ name: "a.md" }], usage: { inputTokens: 1, outputTokens: 2 } });
});

test("a throw, a wrong return and a hang each cost one answer", async () => {
  const ask = await openSource(
    'export default (q) => { if (q === "a") throw new Error("boom"); if (q === "c") return new Promise(() => {}); }',
    "bot.ts",
    0.05,
  );
  await expect(ask("a")).rejects.toThrow("boom");
  await expect(ask("b")).rejects.toThrow("must return a string");
  await expect(ask("c")).rejects.toThrow("timed out after 0.05 s");
});

test("it can stop the run, and be cancelled", async () => {
  const ask = await openSource(
    'export default (q) => q ? Promise.reject(Object.assign(new Error("no key"), { name: "FatalError" })) : new Promise(() => {})',
  );
  await expect(ask()).rejects.toBeInstanceOf(FatalError);
  await expect(ask("", AbortSignal.timeout(10))).rejects.toMatchObject({ name: "TimeoutError" });
});

test.each([
  ["export const x = 1", /exports no function/],
  ["export default (", /Cannot load .*bot\.ts/],
  ['import "./absent.ts"', /Cannot load .*absent/],
])("%s is bad input", async (source, message) => {
  await expect(openSource(source)).rejects.toMatchObject({
    name: "InputError",
    message: expect.stringMatching(message),
  });
});

test("a module's hash follows its content, and a missing one is named", async () => {
  const folder = tempFolder({ "a.ts": "export default 1", "b.ts": "export default 1", "c.ts": "export default 2" });
  const [a, b, c] = await Promise.all(
    ["a.ts", "b.ts", "c.ts"].map(async (name) => (await openModule(join(folder, name))).hash),
  );
  expect([a === b, a === c]).toEqual([true, false]);
  await expect(openModule(join(folder, "d.ts"))).rejects.toThrow(/there is no file at .*d\.ts/);
});
