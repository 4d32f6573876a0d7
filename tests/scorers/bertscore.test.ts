import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import type { Architecture } from "../../src/models/architecture.ts";
import { openTokenEncoder } from "../../src/models/encoder.ts";
import { createVectorCache } from "../../src/models/vector-cache.ts";
import { type BertScore, type BertScoreSettings, bertScorer, openBertScore } from "../../src/scorers/bertscore.ts";
import { tuningOf } from "../../src/scorers/bertscore-models.ts";
import { expected, expectNear, freshCache, tiny } from "../models/support.ts";
import { tempFolder } from "../support/folder.ts";
import { hasModels } from "../support/models.ts";
import { hasShared, readJsonLines, sharedPath } from "../support/shared.ts";

const pairs: [string, string][] = expected.pairs;
const references = pairs.map(([, reference]) => reference);
const open = (settings: BertScoreSettings = {}) =>
  openBertScore({ model: tiny("bert"), layer: 1, ...settings }, freshCache());

async function scoresOf(bertScore: BertScore, given = pairs) {
  const all = await Promise.all(given.map(([answer, reference]) => bertScore.compare(answer, reference)));
  return all.flatMap(({ precision, recall, f1 }) => [precision, recall, f1]);
}

describe.each(["bert", "roberta"])("as Python's bert-score with a %s", (name) => {
  const settings = { model: tiny(name), truncate: true };

  test("plain and with idf", async () => {
    expectNear(await scoresOf(await open(settings)), expected.bertScore[name].plain.flat());
    expectNear(await scoresOf(await open({ ...settings, idf: references })), expected.bertScore[name].idf.flat());
  });

  test("with several references", async () => {
    const input = { question: "", answer: pairs[0]![0], reference: references[0]!, references, metadata: {} };
    const outcome: any = await bertScorer(await open(settings)).score(input, new AbortController().signal);
    const { bertscore_precision, bertscore_recall, bertscore } = outcome.value.values;
    expectNear([bertscore_precision, bertscore_recall, bertscore], expected.bertScore[name].best[0]);
  });
});

test("the end of a long text counts, unless it is cut off", async () => {
  const start = "restart the server and clear the cache. ".repeat(30);
  const changed = [`${start}set the port to 8080`, `${start}set the port to 8443`] as const;
  expect((await (await open()).compare(...changed)).f1).toBeLessThan(0.9999);
  expect((await (await open()).compare(changed[0], changed[0])).f1).toBeCloseTo(1, 5);
  expect((await (await open({ truncate: true })).compare(...changed)).f1).toBeCloseTo(1, 5);
});

test("an empty text scores 0, and one past the limit is refused", async () => {
  const { compare } = await open();
  expect(await compare(" \n", "the port")).toEqual({ precision: 0, recall: 0, f1: 0 });
  await expect(compare("a ".repeat(100_001), "the port")).rejects.toThrow(/up to 100000 tokens/);
});

test("idf over a single reference still gives a number", async () => {
  expect((await (await open({ idf: ["the port"] })).compare("the port", "the port")).f1).toBeCloseTo(1, 5);
});

test("every option is in the signature, and rescaling needs a baseline", async () => {
  const options: BertScoreSettings[] = [
    {},
    { layer: 2 },
    { idf: ["a"] },
    { idf: ["b"] },
    { truncate: true },
    { precision: "int8" },
    { baseline: [0.5, 0.5, 0.5] },
  ];
  const signatures = await Promise.all(options.map(async (one) => JSON.stringify((await open(one)).signature)));
  expect(new Set(signatures).size).toBe(options.length);
  await expect(open({ rescale: true })).rejects.toThrow(/--bertscore-baseline/);
});

test.each([
  ["FacebookAI/roberta-large-mnli", "roberta", 24, 19],
  ["/models/bert-base-chinese/", "bert", 12, 8],
  ["/hub/models--google-bert--bert-base-chinese/snapshots/8f23c25", "bert", 12, 8],
  ["./my-roberta", "roberta", 12, 10],
  ["acme/support-bert", "bert", 12, 9],
  ["constructor", "distilbert", 6, 5],
])("%s is read at its tuned layer", (model, family, layers, layer) => {
  expect(tuningOf(model, { family, layers } as Architecture).layer).toBe(layer);
});

describe("the vector cache", () => {
  async function counting(access: ReturnType<typeof freshCache>, layer = 1) {
    const encoder = await openTokenEncoder(tiny("bert"), { ...access, layer });
    const embedded: (readonly number[])[] = [];
    const embed = (ids: readonly number[]) => {
      embedded.push(ids);
      return encoder.embed(ids);
    };
    return { embedded, cache: createVectorCache({ ...encoder, embed }, access) };
  }

  test("embeds a text once, and keeps references between runs of the same model and layer", async () => {
    const access = freshCache();
    const first = await counting(access);
    const [kept] = await Promise.all([true, true, false].map((keep) => first.cache.embed([keep ? 7 : 8], keep)));
    await first.cache.close();
    expect(first.embedded.toSorted()).toEqual([[7], [8]]);

    const [second, deeper] = [await counting(access), await counting(access, 2)];
    expect(await second.cache.embed([7], true)).toEqual(kept);
    await second.cache.embed([8], false);
    expect(second.embedded).toEqual([[8]]);
    expect(await deeper.cache.embed([7], true)).not.toEqual(kept);
  });

  test("does without a file that is cut short, or a folder that cannot be made", async () => {
    const access = freshCache();
    const vectors = await (await counting(access)).cache.embed([7], true);
    const folder = join(access.env.ANSWERKEY_CACHE, "vectors");
    for (const file of readdirSync(folder)) writeFileSync(join(folder, file), "half");
    expect(await (await counting(access)).cache.embed([7], true)).toEqual(vectors);

    const { cache } = await counting(freshCache({ ANSWERKEY_CACHE: tempFolder({ vectors: "a file" }) }));
    expect(await cache.embed([7], true)).toEqual(vectors);
    await cache.close();
  });
});

describe.skipIf(!(await hasModels("google-bert/bert-base-uncased")))("with the default model", () => {
  const real: [string, string][] = [
    [
      "Open Settings > Network, set the port to 8443 and restart the gateway.",
      "1. Change the **port** to 8443.\n2. Restart the gateway service.",
    ],
    ["Ich weiß es nicht. 请重启服务器。", "Restart the server."],
  ];
  // From bert-score 0.3.13.
  const plain = [0.713557, 0.647325, 0.678829, 0.243249, 0.366467, 0.292407];
  const rescaled = [0.556755, 0.454284, 0.50422, -0.171005, 0.019694, -0.092286];

  test.each([
    [{}, plain, 1e-5],
    [{ model: "bert-base-uncased", rescale: true }, rescaled, 1e-5],
    [{ precision: "int8" }, plain, 0.01],
  ] as const)("%j agrees with Python's bert-score", async (settings, wanted, tolerance) => {
    const bertScore = await openBertScore(settings);
    expectNear(await scoresOf(bertScore, real), wanted, tolerance);
    await bertScore.close();
  });

  test.skipIf(!hasShared)("cut at 512 tokens, it gives TechSupportEval's published scores", async () => {
    const published = readJsonLines(sharedPath("data/techqa/published-scores.jsonl"));
    const rows = JSON.parse(readFileSync(sharedPath("data/techqa/techqa2.json"), "utf8"));
    const bertScore = await openBertScore({ truncate: true });
    for (const row of [rows[0], rows.toSorted((a: any, b: any) => b.answer.length - a.answer.length)[0]]) {
      const { f1 } = await bertScore.compare(row.answer, row.ground_truth);
      expect(f1).toBeCloseTo(published.find(({ id }) => id === row.id).bert_score, 5);
    }
    await bertScore.close();
  });
});
