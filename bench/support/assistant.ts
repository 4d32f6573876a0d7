import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { type Ticket, ticketIndex } from "./tickets.ts";

export interface Assistant {
  readonly base: string;
  /** How many questions it has answered. */
  readonly answered: () => number;
}

/** An OpenAI-compatible server on loopback that gives each ticket's answer. It does not keep the process alive. */
export async function startAssistant(tickets: readonly Ticket[], latencyMs = 0): Promise<Assistant> {
  let answered = 0;
  const server = createServer(async (request, response) => {
    const content = tickets[ticketIndex(await text(request))]?.answer;
    if (latencyMs > 0) await sleep(latencyMs);
    answered++;
    response.setHeader("content-type", "application/json");
    response.end(
      JSON.stringify({
        choices: [{ index: 0, message: { role: "assistant", content }, finish_reason: "stop" }],
        usage: { prompt_tokens: 80, completion_tokens: 220, total_tokens: 300 },
      }),
    );
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return { base: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`, answered: () => answered };
}
