import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect } from "vitest";
import { tempFolder } from "../support/folder.ts";
import { type Received, type Sent, serve } from "../support/server.ts";

/** Models with random weights, and Transformers' results for them: see make.py beside them. */
export const tiny = (name: string) => fileURLToPath(new URL(`../fixtures/models/${name}`, import.meta.url));
export const expected = JSON.parse(readFileSync(tiny("expected.json"), "utf8"));

export const filesOf = (name: string): Record<string, Buffer> =>
  Object.fromEntries(readdirSync(tiny(name)).map((file) => [file, readFileSync(join(tiny(name), file))]));

export const freshCache = (env: Record<string, string> = {}) => ({
  env: { ANSWERKEY_CACHE: tempFolder(), ANSWERKEY_THREADS: "1", ...env },
});

export function expectNear(actual: ArrayLike<number>, wanted: ArrayLike<number>, tolerance = 1e-5) {
  expect(actual.length).toBe(wanted.length);
  expect(Math.max(...Array.from(actual, (value, index) => Math.abs(value - wanted[index]!)))).toBeLessThan(tolerance);
}

type Meddle = (
  request: Received,
  body: Buffer,
  response: import("node:http").ServerResponse,
) => Sent | true | undefined;

/** Serves `acme/tiny` as Hugging Face does, with the weights on a second server. `meddle` may answer for that one. */
export async function serveHub(files = filesOf("bert"), meddle: Meddle = () => undefined) {
  const weights = files["model.safetensors"]!;
  const storage = await serve((request, response) => {
    const from = Number(/\d+/.exec(request.headers.range ?? "0")![0]);
    const body = weights.subarray(from);
    const meddled = request.method === "GET" ? meddle(request, body, response) : undefined;
    if (meddled) return meddled === true ? undefined : meddled;
    response.writeHead(from ? 206 : 200, { "content-length": body.length, etag: `"${"0".repeat(64)}"` }).end(body);
  });
  const hub = await serve(({ path }, response) => {
    if (path.startsWith("/tiny/")) return { status: 307, headers: { location: `/acme${path}` } };
    const name = /^\/acme\/tiny\/resolve\/\w+\/(.+)/.exec(path)?.[1] ?? "";
    const body = files[name];
    if (!body) return { status: 404, text: "Entry not found" };
    const headers = { "x-repo-commit": "c0ffee" };
    if (body === weights) {
      const sum = createHash("sha256").update(body).digest("hex");
      return { status: 302, headers: { ...headers, "x-linked-etag": `"${sum}"`, location: `${storage.url}/blob` } };
    }
    const blob = createHash("sha1").update(`blob ${body.length}\0`).update(body).digest("hex");
    response.writeHead(200, { ...headers, etag: `W/"${blob}"` }).end(body);
    return undefined;
  });
  const downloads = () => storage.requests.filter(({ method }) => method === "GET");
  return { hub, storage, downloads, access: freshCache({ HF_ENDPOINT: hub.url }) };
}
