import { createHash } from "node:crypto";
import { constants, createReadStream, writeSync } from "node:fs";
import { open, rename, rm, stat } from "node:fs/promises";
import { parseAddress } from "../http/address.ts";
import { createHttpClient, type HttpClient } from "../http/client.ts";
import { HttpError } from "../http/failure.ts";
import { type HttpRequest, headerOf } from "../http/message.ts";
import type { ModelAccess } from "./access.ts";

export interface HubFile {
  readonly model: string;
  readonly revision: string;
  readonly name: string;
}

interface Listing {
  readonly commit?: string;
  /** The SHA-256 of a large file, or the Git blob id of a small one. */
  readonly checksum: string;
}

/**
 * Saves one file of a Hugging Face model at `path`, whole and checked or not at all, carrying on where an earlier
 * download stopped. Gives the commit that the file belongs to, or undefined when the hub has no such file.
 */
export async function downloadFile(file: HubFile, path: string, access: ModelAccess): Promise<string | undefined> {
  const { env = process.env, signal } = access;
  const hub = parseAddress(env.HF_ENDPOINT || "https://huggingface.co", "HF_ENDPOINT").href.replace(/\/$/, "");
  const url = `${hub}/${file.model}/resolve/${file.revision}/${file.name}`;
  const request = { url, token: env.HF_TOKEN?.trim(), signal };
  const http = createHttpClient({ timeoutSeconds: Number(env.HF_HUB_DOWNLOAD_TIMEOUT) || 30, maxRetries: 2 });
  try {
    const { commit = file.revision, checksum } = await lookUp(http, request);
    const partial = `${path}.${checksum.slice(0, 12)}.part`;
    await fetchRest(http, request, partial, (receivedBytes, totalBytes) =>
      access.onDownload?.({ model: file.model, file: file.name, receivedBytes, totalBytes }),
    );
    if ((await checksumOf(partial, checksum.length)) !== checksum) {
      await rm(partial);
      throw new Error(`${file.name} arrived damaged: it does not match its checksum`);
    }
    await rename(partial, path);
    return commit;
  } catch (error) {
    if (error instanceof HttpError && error.status === 404) return undefined;
    throw error;
  } finally {
    await http.close();
  }
}

/** The hub describes a file in its own reply, which for a large one is a redirect to a storage server. */
async function lookUp(http: HttpClient, request: HttpRequest, renames = 0): Promise<Listing> {
  const reply = await http.send({ ...request, method: "HEAD" });
  const header = (name: string): string | undefined => headerOf(reply.firstHeaders ?? reply.headers, name);
  const moved = header("location") ?? "";
  if (!header("x-linked-etag") && /^\/\w/.test(moved) && renames < 3) {
    return lookUp(http, { ...request, url: new URL(moved, request.url).href }, renames + 1);
  }
  const checksum = /\b(?:[\da-f]{64}|[\da-f]{40})\b/.exec(header("x-linked-etag") ?? header("etag") ?? "")?.[0];
  if (!checksum) throw new Error("the server gave no checksum, so it is not a Hugging Face hub");
  return { commit: header("x-repo-commit"), checksum };
}

async function fetchRest(
  http: HttpClient,
  request: HttpRequest,
  path: string,
  report: (receivedBytes: number, totalBytes: number | undefined) => void,
): Promise<void> {
  const file = await open(path, constants.O_WRONLY | constants.O_CREAT);
  try {
    // The last byte is asked for again, because an empty range would be refused.
    const from = Math.max((await file.stat()).size - 1, 0);
    await http.send({
      ...request,
      headers: from > 0 ? { range: `bytes=${from}-` } : {},
      sink(status, headers) {
        let position = status === 206 ? from : 0;
        const total = position + Number(headerOf(headers, "content-length")) || undefined;
        return (chunk) => {
          position += writeSync(file.fd, chunk, 0, chunk.length, position);
          report(position, total);
        };
      },
    });
  } finally {
    await file.close();
  }
}

async function checksumOf(path: string, digits: number): Promise<string> {
  const hash = digits === 40 ? createHash("sha1").update(`blob ${(await stat(path)).size}\0`) : createHash("sha256");
  for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20 })) hash.update(chunk);
  return hash.digest("hex");
}
