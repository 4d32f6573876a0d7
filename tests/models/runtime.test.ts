import { symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputError } from "../../src/core/errors.ts";
import { openClassifier } from "../../src/models/classifier.ts";
import { dot, openSentenceEncoder, openTokenEncoder } from "../../src/models/encoder.ts";
import { openMatcher } from "../../src/models/matcher.ts";
import { openTokenizer } from "../../src/models/tokenizer.ts";
import { seededRandom } from "../../src/stats/random.ts";
import { tempFolder } from "../support/folder.ts";
import { expected, expectNear, filesOf, freshCache, tiny } from "./support.ts";

const TEXT: string = expected.pairs[0][0];

describe.each(["bert", "roberta", "distilbert", "deberta"])("%s", (name) => {
  const wanted = expected.models[name];

  test("token vectors at a chosen layer equal Transformers'", async () => {
    const { tokenizer, embed } = await openTokenEncoder(tiny(name), { ...freshCache(), layer: 1 });
    expectNear(await embed(tokenizer.encode(TEXT)), wanted.firstLayer);
  });

  test.each([
    ["fp32", 1e-5],
    ["int8", 0.03],
  ] as const)("sentence vectors and labels in %s agree with Transformers'", async (precision, tolerance) => {
    const options = { ...freshCache(), precision };
    const encoder = await openSentenceEncoder(tiny(name), options);
    const [alone] = await encoder.embed([TEXT]);
    expectNear(alone!, wanted.sentence, tolerance);
    expect((await encoder.embed(["clear the cache ".repeat(50), TEXT, ""]))[1]).toEqual(alone);

    const classifier = await openClassifier(tiny(name), options);
    expect(classifier.labels).toEqual(["no", "yes", "maybe"]);
    expectNear((await classifier.classify(expected.pairs)).flat(), wanted.labels.flat(), tolerance);
  });
});

test("each token of a long text gets its own vector, in order", async () => {
  // With no layer run, a vector depends on its token alone, as DeBERTa adds no position to it.
  const { embed, width, capacity } = await openTokenEncoder(tiny("deberta"), { ...freshCache(), layer: 0 });
  const table = await embed([5, 6, 7, 8, 9]);
  const row = (index: number) => [...table.subarray(index * width, (index + 1) * width)];
  const texts = fc.array(fc.integer({ min: 5, max: 9 }), { maxLength: 5 * capacity, size: "max" });
  await fc.assert(
    fc.asyncProperty(texts, async (ids) =>
      expectNear(await embed(ids), [0, ...ids.map((id) => id - 4), 6].flatMap(row)),
    ),
    { seed: 1, numRuns: 60 },
  );
});

test.each(["bert", "roberta"])("%s reads a very long text as it reads its parts", async (name) => {
  const { encode } = await openTokenizer(tiny(name));
  const part = " set the  port, then restart.";
  expect(encode(part.repeat(7000))).toEqual(Array(7000).fill(encode(part)).flat());
  expect(encode("a,".repeat(100_000))).toHaveLength(200_000);
});

test("matching finds each vector's best cosine, across tiles too", async () => {
  const random = seededRandom(1);
  const circle = (count: number) =>
    Array.from({ length: count }, () => random() * 6).map((angle) => Float32Array.of(Math.cos(angle), Math.sin(angle)));
  const flat = (rows: Float32Array[]) => Float32Array.from(rows.flatMap((row) => [...row]));
  const best = (these: Float32Array[], those: Float32Array[]) =>
    these.map((a) => Math.max(...those.map((b) => dot(a, b))));
  const matcher = await openMatcher(2, freshCache());
  for (const [a, b] of [
    [circle(4200), circle(3)],
    [circle(3), circle(4200)],
  ]) {
    const [ofA, ofB] = await matcher.best(flat(a!), flat(b!));
    expectNear(ofA, best(a!, b!));
    expectNear(ofB, best(b!, a!));
  }
});

test("a folder of symbolic links loads, as in Hugging Face's own cache", async () => {
  const folder = tempFolder();
  for (const file of Object.keys(filesOf("bert"))) symlinkSync(join(tiny("bert"), file), join(folder, file));
  const [vector] = await (await openSentenceEncoder(folder, freshCache())).embed([TEXT]);
  expectNear(vector!, expected.models.bert.sentence);
  expect(process.env.ORT_DISABLE_TELEMETRY).toBe("1");
});

const { "model.safetensors": weights, "vocab.txt": vocabulary, ...rest } = filesOf("bert");
const config = JSON.parse(String(rest["config.json"]));
const withConfig = (changes: object) => ({ ...filesOf("bert"), "config.json": { ...config, ...changes } });

test.each([
  ["no weights", { ...rest, "vocab.txt": vocabulary! }, /has no model.safetensors.*save_pretrained/],
  ["no tokenizer", { ...rest, "model.safetensors": weights! }, /has no tokenizer.json/],
  ["nothing", {}, /has no config.json/],
  ["half its weights", { ...filesOf("bert"), "model.safetensors": weights!.subarray(0, 9000) }, /cut short/],
  ["a pointer for weights", { ...filesOf("bert"), "model.safetensors": "version https://git-lfs" }, /Git LFS pointer/],
  ["a broken config", { ...filesOf("bert"), "config.json": "{" }, /Cannot read .*config.json/],
  ["a broken tokenizer", { ...filesOf("bert"), "tokenizer.json": {} }, /Cannot read the tokenizer/],
  ["another activation", withConfig({ hidden_act: "relu" }), /hidden_act is "relu"/],
  ["more layers than weights", withConfig({ num_hidden_layers: 3 }), /no tensor encoder.layer.2/],
])("a folder with %s is refused with the remedy", async (_, files, message) => {
  const error = await openSentenceEncoder(tempFolder(files), freshCache()).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});

test("a layer or a thread count that cannot be is refused", async () => {
  await expect(openTokenEncoder(tiny("bert"), { ...freshCache(), layer: 3 })).rejects.toThrow(/no layer 3.*up to 2/);
  await expect(openTokenEncoder(tiny("bert"), freshCache({ ANSWERKEY_THREADS: "0" }))).rejects.toThrow(/whole number/);
});
