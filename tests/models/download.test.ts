import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { InputError } from "../../src/core/errors.ts";
import type { DownloadProgress } from "../../src/models/access.ts";
import { modelFolder, weightsStamp } from "../../src/models/model-folder.ts";
import { serve } from "../support/server.ts";
import { filesOf, freshCache, serveHub } from "./support.ts";

const weights = filesOf("bert")["model.safetensors"]!;
const savedWeights = (folder: string) => readFileSync(join(folder, "model.safetensors"));

test("a model is fetched once, from one commit, with progress, and the token stays with the hub", async () => {
  const { hub, storage, access } = await serveHub();
  const seen: DownloadProgress[] = [];
  const env = { ...access.env, HF_TOKEN: "hf_secret" };
  const folder = await modelFolder("acme/tiny", { env, onDownload: (progress) => seen.push(progress) });
  expect(savedWeights(folder)).toEqual(weights);
  const size = { receivedBytes: weights.length, totalBytes: weights.length };
  expect(seen.at(-1)).toEqual({ model: "acme/tiny", file: "model.safetensors", ...size });
  expect(hub.requests.at(-1)).toMatchObject({
    path: "/acme/tiny/resolve/c0ffee/model.safetensors",
    headers: { authorization: "Bearer hf_secret" },
  });
  expect(JSON.stringify(storage.requests)).not.toContain("hf_secret");

  const asked = hub.requests.length;
  expect(await modelFolder("acme/tiny", access)).toBe(folder);
  expect(hub.requests).toHaveLength(asked);
});

test("a renamed model is followed, and a revision can be named", async () => {
  const { hub, access } = await serveHub();
  expect(savedWeights(await modelFolder("tiny@v2", access))).toEqual(weights);
  expect(hub.requests[0]!.path).toBe("/tiny/resolve/v2/config.json");
});

test("callers that want the same model at once share one download", async () => {
  const { downloads, access } = await serveHub();
  const folders = await Promise.all([1, 2, 3].map(() => modelFolder("acme/tiny", access)));
  expect(new Set(folders).size).toBe(1);
  expect(downloads()).toHaveLength(1);
});

test("a copied cache works offline, and keeps what was derived from it valid", async () => {
  const { access } = await serveHub();
  const folder = await modelFolder("acme/tiny", access);
  const offline = freshCache({ HF_HUB_OFFLINE: "1" });
  await expect(modelFolder("acme/tiny", offline)).rejects.toThrow(/HF_HUB_OFFLINE is set/);
  cpSync(access.env.ANSWERKEY_CACHE, offline.env.ANSWERKEY_CACHE, { recursive: true });
  expect(await weightsStamp(await modelFolder("acme/tiny", offline))).toBe(await weightsStamp(folder));
});

test("a damaged file is not kept, and the next try starts afresh", async () => {
  let damage = true;
  const { access } = await serveHub(undefined, (_, body) => (damage ? { text: "x".repeat(body.length) } : undefined));
  await expect(modelFolder("acme/tiny", access)).rejects.toThrow(/does not match its checksum/);
  expect(String(readdirSync(access.env.ANSWERKEY_CACHE, { recursive: true }))).not.toContain("safetensors");
  damage = false;
  expect(savedWeights(await modelFolder("acme/tiny", access))).toEqual(weights);
});

test("an interrupted download is taken up where it stopped", async () => {
  const { downloads, access } = await serveHub(undefined, ({ headers }, body, response) => {
    if (!headers.range) response.writeHead(200, { "content-length": body.length }).write(body.subarray(0, 5000));
    return headers.range ? undefined : true;
  });
  const stop = new AbortController();
  const onDownload = ({ receivedBytes }: DownloadProgress) => receivedBytes === 5000 && stop.abort(new Error("Ctrl+C"));
  await expect(modelFolder("acme/tiny", { ...access, onDownload, signal: stop.signal })).rejects.toThrow(/^Ctrl\+C$/);
  expect(savedWeights(await modelFolder("acme/tiny", access))).toEqual(weights);
  expect(downloads().at(-1)!.headers.range).toBe("bytes=4999-");
});

test("a hub that is down gives an input error with the remedies", async () => {
  const { url, close } = await serve(() => ({}));
  await close();
  const error = await modelFolder("acme/tiny", freshCache({ HF_ENDPOINT: url })).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(/acme\/tiny.*connection refused.*HF_ENDPOINT.*models pull.*folder/s);
});

test.each([
  [{ status: 401, text: "Bad token hf_secret" }, /HTTP 401.*HF_TOKEN/s],
  [{ status: 404 }, /no such model/],
  [{ text: "<html>Sign in to the guest network" }, /not a Hugging Face hub/],
])("the hub's reply %j is explained at once", async (reply, message) => {
  const { url, requests } = await serve(() => reply);
  const error = await modelFolder("acme/tiny", freshCache({ HF_ENDPOINT: url, HF_TOKEN: "hf_secret" })).catch((e) => e);
  expect(error.message).toMatch(message);
  expect(error.message).not.toContain("hf_secret");
  expect(requests).toHaveLength(1);
});

test("a model of another kind is refused before its weights are fetched", async () => {
  const { downloads, access } = await serveHub({
    ...filesOf("bert"),
    "config.json": Buffer.from('{"model_type":"t5"}'),
  });
  await expect(modelFolder("acme/tiny", access)).rejects.toThrow(/model_type is "t5".*Choose a BERT/);
  expect(downloads()).toEqual([]);
});

test.each(["./missing", "../up/model", "a/b/c", "/no/such"])("%s is neither a folder nor a name", async (model) => {
  await expect(modelFolder(model, freshCache({ HF_HUB_OFFLINE: "1" }))).rejects.toThrow(/neither a folder nor/);
});
