import { onTestFinished } from "vitest";
import type { Cache } from "../../src/core/cache.ts";
import { createHttpClient } from "../../src/http/client.ts";
import type { ChatSettings } from "../../src/models/chat.ts";
import { createStructuredModel } from "../../src/models/structured.ts";
import { type Received, type Sent, serveChat } from "./server.ts";

/** A loopback judge. `reply` gets the quoted data of each request, and returns the model's text or a whole response. */
export const serveJudge = (reply: (data: any, request: Received) => string | Sent) =>
  serveChat((text, request) => reply(JSON.parse(text), request));

export function connectJudge(base: string, settings: Partial<ChatSettings> = {}, cache?: Cache) {
  const http = createHttpClient({ timeoutSeconds: 10, maxRetries: 0 });
  onTestFinished(() => http.close());
  return createStructuredModel({ model: "m", base, ...settings }, http, cache);
}

/** The reply of a judge that reads these fills, and finds the cards holding these words, in this order. */
export function reading(data: any, fills: unknown[], steps: string[]) {
  if (data.worksheet) return JSON.stringify(Object.fromEntries(fills.map((fill, i) => [`blank_${i + 1}`, fill])));
  const labels = steps.map((step) => Object.keys(data.cards).find((label) => data.cards[label].includes(step)));
  return JSON.stringify({ steps: labels });
}
