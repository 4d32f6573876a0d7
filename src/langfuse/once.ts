import { randomUUID } from "node:crypto";
import { HttpError } from "../http/failure.ts";
import { backOff, wait } from "../http/pace.ts";
import type { Ledger, Sending } from "../store/sendings.ts";
import { statusOf } from "./client.ts";

const HEARTBEAT_MS = 1000;
const LOOK_AGAIN_MS = 5000;

export interface Courier {
  readonly ledger: Ledger;
  readonly maxRetries: number;
  /** How long after a request ends its content may still turn up, since Langfuse queues what it takes. */
  readonly settleMs: number;
  readonly signal: AbortSignal;
}

/** A kind of request that arrives whole or not at all. Both functions give the server's receipt. */
export interface Channel {
  send(units: readonly string[]): Promise<string>;
  /** Undefined if the server does not have the unit. */
  lookUp(unit: string): Promise<string | undefined>;
}

/**
 * Sends those of the units that were never sent, and gives a receipt. Langfuse keeps both copies of a span or a run
 * item that comes twice. So each request is recorded before it leaves, and one whose reply was lost, here or in a
 * process that was killed, is looked up before it is sent again.
 */
export async function sendOnce(courier: Courier, channel: Channel, units: readonly string[]): Promise<string> {
  for (let retries = 0; ; ) {
    const known = await courier.ledger.read(units);
    const doubtful = known.find(({ receipt }) => receipt === null);
    if (doubtful) {
      await settle(courier, channel, doubtful);
      continue;
    }
    const unsent = units.filter((unit) => !known.some((sending) => sending.unit === unit));
    if (unsent.length === 0) return known[0]?.receipt ?? "";
    try {
      await attempt(courier, channel, unsent);
    } catch (error) {
      const passing = error instanceof HttpError && (error.status ?? 500) >= 500;
      if (!passing || retries === courier.maxRetries) throw error;
      await wait(backOff(retries++), courier.signal);
    }
  }
}

async function attempt({ ledger }: Courier, channel: Channel, units: readonly string[]): Promise<void> {
  const id = randomUUID();
  if (!(await ledger.open(id, units))) return ledger.forget(id);
  // A rate limit can hold a request for a minute, and another process must not take it for lost meanwhile.
  const heartbeat = setInterval(() => ledger.touch(id, Date.now()).catch(() => clearInterval(heartbeat)), HEARTBEAT_MS);
  try {
    await ledger.confirm(id, await channel.send(units));
  } catch (error) {
    const status = statusOf(error) ?? 0;
    if (status >= 300 && status < 500) await ledger.forget(id);
    // These come from a server that has finished with the request, unlike a gateway's timeout: one look will do.
    else if (status === 500 || status === 503) await ledger.touch(id, 0);
    throw error;
  } finally {
    clearInterval(heartbeat);
  }
}

async function settle({ ledger, settleMs, signal }: Courier, channel: Channel, sending: Sending): Promise<void> {
  const left = sending.activeAt + settleMs - Date.now();
  const receipt = await channel.lookUp(sending.unit);
  if (receipt !== undefined) await ledger.confirm(sending.id, receipt);
  else if (left <= 0) await ledger.forget(sending.id);
  else await wait(Math.min(left, LOOK_AGAIN_MS), signal);
}
