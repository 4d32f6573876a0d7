// Starts a real Open WebUI on loopback, over a small local backend, with one knowledge collection.
import { spawn } from "node:child_process";
import { createHash, randomUUID } from "node:crypto";
import { once } from "node:events";
import { openSync } from "node:fs";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { words } from "../src/text/words.ts";

export const MODEL = "support-bot";

/** Each is one file of the collection. */
export const ARTICLES: Readonly<Record<string, string>> = {
  "vpn.txt": "To connect the VPN, open Network Settings and set the gateway port to 8443.",
  "printer.txt": "To clear a stuck printer queue, stop the Spooler service and delete the files in C:\\spool.",
};

export interface OpenWebUi {
  readonly url: string;
  readonly version: string;
  readonly jwt: string;
  readonly apiKey: string;
  readonly collection: string;
  stopBackend(): void;
  stop(): Promise<void>;
}

function embed(text: string): number[] {
  const vector = new Array<number>(256).fill(0.001);
  for (const word of words(text)) vector[createHash("sha256").update(word).digest().readUInt8()] = 1;
  return vector;
}

/** Knows nothing itself: it quotes the retrieved passage that best fits the question, so only retrieval can pass. */
function reply(prompt: string): string {
  const passages = [...prompt.matchAll(/<source id="(\d+)"[^>]*>([^<]+)<\/source>/g)].filter(([, , text]) =>
    Object.values(ARTICLES).includes(text?.trim() ?? ""),
  );
  const asked = new Set(words(prompt.split("</context>").at(-1) ?? ""));
  const fit = (passage: RegExpMatchArray): number => words(passage[2] ?? "").filter((word) => asked.has(word)).length;
  const [, id, text] = passages.sort((a, b) => fit(b) - fit(a))[0] ?? [];
  return text ? `<think>Perhaps port 1234.</think>${text.trim().slice(0, -1)} [${id}].` : "I don't know.";
}

interface BackendRequest {
  readonly input?: string | string[];
  readonly messages?: readonly { readonly content: string }[];
  readonly stream?: boolean;
}

/** The words CRASH and HANGUP in a question make it fail, before and during its reply. */
function createBackend(): Server {
  return createServer(async (request, response) => {
    const send = (body: object, status = 200): void =>
      void response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
    if (request.method === "GET") return send({ data: [{ id: MODEL, object: "model" }] });
    const { input, messages = [], stream } = (await json(request)) as BackendRequest;
    if (input) return send({ data: [input].flat().map((text, index) => ({ index, embedding: embed(text) })) });
    const prompt = messages.map(({ content }) => content).join("\n");
    if (prompt.includes("CRASH")) return send({ error: { message: "The backend crashed" } }, 500);
    const content = reply(prompt);
    const chunk = (choice: object): string => `data: ${JSON.stringify({ choices: [choice] })}\n\n`;
    if (stream) response.writeHead(200, { "content-type": "text/event-stream" }).write(chunk({ delta: { content } }));
    if (prompt.includes("HANGUP")) setTimeout(() => response.destroy(), 50);
    else if (stream) response.end(`${chunk({ delta: {}, finish_reason: "stop" })}data: [DONE]\n\n`);
    else send({ choices: [{ message: { role: "assistant", content }, finish_reason: "stop" }] });
  });
}

async function listen(server: Server): Promise<number> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return (server.address() as AddressInfo).port;
}

function settings(folder: string, backend: string, password: string): Record<string, string> {
  return {
    DATA_DIR: folder,
    OFFLINE_MODE: "true",
    HF_HUB_OFFLINE: "1",
    ANONYMIZED_TELEMETRY: "false",
    ENABLE_OLLAMA_API: "false",
    ENABLE_PERSISTENT_CONFIG: "false",
    ENABLE_API_KEYS: "true",
    WEBUI_SECRET_KEY: randomUUID(),
    WEBUI_ADMIN_EMAIL: "admin@example.com",
    WEBUI_ADMIN_PASSWORD: password,
    OPENAI_API_BASE_URL: backend,
    OPENAI_API_KEY: "none",
    RAG_EMBEDDING_ENGINE: "openai",
    RAG_EMBEDDING_MODEL: "words",
    RAG_OPENAI_API_BASE_URL: backend,
    RAG_OPENAI_API_KEY: "none",
  };
}

/** Its data and its log, open-webui.log, go in `folder`. */
export async function startOpenWebUi(program: string, folder: string): Promise<OpenWebUi> {
  const backend = createBackend();
  const backendUrl = `http://127.0.0.1:${await listen(backend)}/v1`;
  const probe = createServer();
  const port = await listen(probe);
  probe.close();
  const password = randomUUID();
  const log = openSync(join(folder, "open-webui.log"), "w");
  const child = spawn(program, ["serve", "--host", "127.0.0.1", "--port", String(port)], {
    cwd: folder,
    env: { PATH: process.env.PATH, HOME: folder, ...settings(folder, backendUrl, password) },
    stdio: ["ignore", log, log],
  });
  await once(child, "spawn");
  process.once("exit", () => child.kill());
  const exited = once(child, "exit");
  const url = `http://127.0.0.1:${port}`;
  while (!(await fetch(`${url}/health`).catch(() => undefined))?.ok) {
    if (child.exitCode !== null || child.signalCode) throw new Error(`Open WebUI stopped. See its log in ${folder}.`);
    await sleep(1000);
  }
  const stopBackend = (): void => backend.close().closeAllConnections();
  const stop = async (): Promise<void> => {
    stopBackend();
    child.kill();
    await exited;
  };
  return { url, ...(await furnish(url, password)), stopBackend, stop };
}

async function furnish(url: string, password: string): Promise<Omit<OpenWebUi, "url" | "stop" | "stopBackend">> {
  let jwt = "";
  async function call(route: string, field: string, body?: object): Promise<string> {
    const plain = body && !(body instanceof FormData);
    const response = await fetch(`${url}/api${route}`, {
      method: body ? "POST" : "GET",
      headers: { ...(jwt && { authorization: `Bearer ${jwt}` }), ...(plain && { "content-type": "application/json" }) },
      body: plain ? JSON.stringify(body) : body,
    });
    if (!response.ok) throw new Error(`${route}: ${response.status} ${await response.text()}`);
    return String(((await response.json()) as Record<string, unknown>)[field]);
  }
  jwt = await call("/v1/auths/signin", "token", { email: "admin@example.com", password });
  const collection = await call("/v1/knowledge/create", "id", { name: "Help desk", description: "Articles" });
  for (const [name, text] of Object.entries(ARTICLES)) {
    const form = new FormData();
    form.set("file", new Blob([text], { type: "text/plain" }), name);
    const file = await call("/v1/files/?process_in_background=false", "id", form);
    await call(`/v1/knowledge/${collection}/file/add`, "id", { file_id: file });
  }
  const apiKey = await call("/v1/auths/api_key", "api_key", {});
  return { jwt, collection, apiKey, version: await call("/version", "version") };
}
