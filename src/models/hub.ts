import { createHash } from "node:crypto";
import { createReadStream, createWriteStream, existsSync } from "node:fs";
import { rename, rm, stat } from "node:fs/promises";
import { basename } from "node:path";
import { pipeline } from "node:stream/promises";
import pRetry from "p-retry";
import { EnvHttpProxyAgent, fetch, type Response } from "undici";
import type { ModelAccess } from "./access.ts";

export interface HubFile {
  readonly model: string;
  readonly revision: string;
  readonly name: string;
}

/** A refusal that another try would meet too. */
class Refusal extends Error {}

const MAX_REDIRECTS = 5;
const dispatcher = new EnvHttpProxyAgent({ connectTimeout: 5_000, headersTimeout: 300_000, bodyTimeout: 60_000 });

/**
 * Saves one file of a model at `path`, whole and checked or not at all, and carries on where a broken download
 * stopped. Gives the commit that the file belongs to, or undefined when the hub has no such file.
 */
export function downloadFile(file: HubFile, path: string, access: ModelAccess): Promise<string | undefined> {
  return pRetry(() => tryDownload(file, path, access), {
    retries: 4,
    minTimeout: 250,
    signal: access.signal,
    // A hub that was never reached gets one more try only, so that an offline machine hears of it at once.
    shouldRetry: ({ error, attemptNumber }) =>
      !(error instanceof Refusal) && (attemptNumber < 2 || existsSync(`${path}.part`)),
  });
}

async function tryDownload(file: HubFile, path: string, access: ModelAccess): Promise<string | undefined> {
  const partial = `${path}.part`;
  const held = (await stat(partial).catch(() => undefined))?.size ?? 0;
  const { origin } = await request("HEAD", file, 0, access);
  const { response } = await request("GET", file, held, access);
  if (!response.ok || !response.body) {
    await response.body?.cancel();
    if (response.status === 404) return undefined;
    if (response.status === 416) await rm(partial);
    const passing = [408, 416, 429].includes(response.status) || response.status >= 500;
    throw new (passing ? Error : Refusal)(`the hub answered ${response.status} for ${file.name}`);
  }
  const resumed = response.status === 206;
  let receivedBytes = resumed ? held : 0;
  const length = response.headers.get("content-length");
  const totalBytes = length === null ? undefined : receivedBytes + Number(length);
  await pipeline(
    response.body,
    async function* report(chunks: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
      for await (const chunk of chunks) {
        receivedBytes += chunk.length;
        access.onDownload?.({ model: file.model, file: file.name, receivedBytes, totalBytes });
        yield chunk;
      }
    },
    createWriteStream(partial, { flags: resumed ? "a" : "w" }),
  );
  await verify(partial, origin.get("x-linked-etag") ?? origin.get("etag") ?? "");
  await rename(partial, path);
  return origin.get("x-repo-commit") ?? file.revision;
}

/** Redirects are followed by hand: the checksum is on the hub's own reply, and the token must not leave the hub. */
async function request(
  method: string,
  { model, revision, name }: HubFile,
  from: number,
  { env = process.env, signal }: ModelAccess,
): Promise<{ response: Response; origin: Response["headers"] }> {
  const endpoint = (env.HF_ENDPOINT || "https://huggingface.co").replace(/\/$/, "");
  let url = new URL(`${endpoint}/${model}/resolve/${encodeURIComponent(revision)}/${name}`);
  const hub = url.origin;
  let origin: Response["headers"] | undefined;
  for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
    const headers = {
      "accept-encoding": "identity",
      ...(from > 0 && { range: `bytes=${from}-` }),
      ...(env.HF_TOKEN && url.origin === hub && { authorization: `Bearer ${env.HF_TOKEN.trim()}` }),
    };
    const response = await fetch(url, { method, headers, redirect: "manual", dispatcher, signal });
    if (response.headers.has("x-repo-commit")) origin ??= response.headers;
    const location = response.headers.get("location");
    if (response.ok || !location) return { response, origin: origin ?? response.headers };
    await response.body?.cancel();
    url = new URL(location, url);
  }
  throw new Refusal(`the hub redirects ${name} in a circle`);
}

/** The hub tags a large file with its SHA-256, and a small one with its Git blob id. */
async function verify(path: string, etag: string): Promise<void> {
  const expected = /"([0-9a-f]{40}|[0-9a-f]{64})"/.exec(etag)?.[1];
  const hash =
    expected?.length === 40 ? createHash("sha1").update(`blob ${(await stat(path)).size}\0`) : createHash("sha256");
  for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20 })) hash.update(chunk);
  if (hash.digest("hex") === expected) return;
  await rm(path);
  const name = basename(path, ".part");
  throw expected ? new Error(`${name} does not match its checksum`) : new Refusal(`${name} came without a checksum`);
}
