import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";

export interface Received {
  method: string;
  /** With the query. */
  path: string;
  headers: IncomingHttpHeaders;
  text: string;
  /** The body, parsed; undefined when it is not JSON. */
  json: any;
  /** On the clock of `performance.now()`. */
  at: number;
}

export interface Sent {
  status?: number;
  headers?: Record<string, string>;
  json?: unknown;
  text?: string;
  /** Server-sent events; those that are not strings go as JSON. */
  events?: unknown[];
}

type Maybe<T> = T | undefined | Promise<T | undefined>;

/** A real server on loopback, closed when the test ends. Return nothing to write to `response` yourself, or to hang. */
export async function serve(handle: (request: Received, response: ServerResponse) => Maybe<Sent>) {
  const requests: Received[] = [];
  const server = createServer(async (incoming, response) => {
    const chunks: Buffer[] = await incoming.toArray().catch(() => []);
    const text = Buffer.concat(chunks).toString();
    const { method = "", url: path = "", headers } = incoming;
    const request = { method, path, headers, text, json: tryJson(text), at: performance.now() };
    requests.push(request);
    const sent = await handle(request, response);
    if (sent) write(response, sent);
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => new Promise<void>((resolve) => server.close(() => resolve()).closeAllConnections());
  onTestFinished(close);
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests, close };
}

/**
 * An OpenAI-style server at `base`. `answer` gets the last message's text; a string from it becomes a completion,
 * streamed if the request asks for that.
 */
export async function serveChat(
  answer: (question: string, request: Received, response: ServerResponse) => Maybe<string | Sent>,
) {
  const server = await serve(async (request, response) => {
    if (!request.path.includes("/chat/completions")) return { status: 404, json: { detail: "Not Found" } };
    const reply = await answer(request.json.messages.at(-1).content, request, response);
    if (typeof reply !== "string") return reply;
    return request.json.stream ? { events: completionChunks(reply) } : { json: completion(reply) };
  });
  return { ...server, base: `${server.url}/v1` };
}

const usage = { prompt_tokens: 10, completion_tokens: 5, total_tokens: 15 };

export const completion = (content: string | null, message: object = {}, finish_reason = "stop") => ({
  object: "chat.completion",
  choices: [{ index: 0, message: { role: "assistant", content, ...message }, finish_reason }],
  usage,
});

export const completionChunks = (content: string) => [
  ...(content.match(/.{1,7}/gsu) ?? []).map((piece) => ({ choices: [{ index: 0, delta: { content: piece } }] })),
  { choices: [{ index: 0, delta: {}, finish_reason: "stop" }] },
  { choices: [], usage },
  "[DONE]",
];

export const eventStream = (events: unknown[]) =>
  events.map((event) => `data: ${typeof event === "string" ? event : JSON.stringify(event)}\n\n`).join("");

function write(response: ServerResponse, { status = 200, headers, json, text, events }: Sent) {
  const type = events ? "text/event-stream" : json === undefined ? "text/plain" : "application/json";
  response.writeHead(status, { "content-type": type, ...headers });
  response.end(events ? eventStream(events) : (text ?? JSON.stringify(json)));
}

function tryJson(text: string) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
