import * as z from "zod";
import { type Env, firstSet, readVariable } from "../core/env.ts";
import { FatalError, InputError } from "../core/errors.ts";
import { parseAddress } from "../http/address.ts";
import type { HttpClient } from "../http/client.ts";
import { readJson } from "../http/events.ts";
import { HttpError } from "../http/failure.ts";

/** Where Langfuse is, and the keys of one project. */
export interface Account {
  /** With no slash at the end. */
  readonly base: string;
  readonly publicKey: string;
  readonly secretKey: string;
}

type Query = Readonly<Record<string, string | number | undefined>>;

/** Routes are given without `/api/public`. */
export interface Langfuse {
  readonly base: string;
  readonly signal: AbortSignal;
  get<T>(route: string, query: Query, shape: z.ZodType<T>): Promise<T>;
  /** Undefined for 404, which Langfuse also answers on the routes that its version lacks. */
  find<T>(route: string, query: Query, shape: z.ZodType<T>): Promise<T | undefined>;
  post<T>(route: string, body: unknown, shape: z.ZodType<T>, options?: { repeatable: false }): Promise<T>;
}

const ADDRESS_VARIABLES = ["LANGFUSE_BASE_URL", "LANGFUSE_BASEURL", "LANGFUSE_HOST"];

/** There is no default address: a self-hoster's data must not reach the cloud by omission. */
export function readAccount(env: Env): Account {
  const variable = firstSet(env, ADDRESS_VARIABLES);
  if (!variable) {
    throw new InputError(
      "Nothing was sent: set LANGFUSE_HOST or LANGFUSE_BASE_URL to your Langfuse, such as https://cloud.langfuse.com.",
    );
  }
  const { origin, pathname } = parseAddress(readVariable(env, variable) ?? "", variable);
  const key = (name: string): string => {
    const value = readVariable(env, name);
    if (!value) throw new InputError(`${name} is not set. Copy it from the project's settings in Langfuse.`);
    return value;
  };
  return {
    base: origin + pathname.replace(/(?:\/api\/public)?\/*$/, ""),
    publicKey: key("LANGFUSE_PUBLIC_KEY"),
    secretKey: key("LANGFUSE_SECRET_KEY"),
  };
}

export function connect({ base, publicKey, secretKey }: Account, http: HttpClient, signal: AbortSignal): Langfuse {
  const headers = {
    authorization: `Basic ${Buffer.from(`${publicKey}:${secretKey}`).toString("base64")}`,
    "x-langfuse-ingestion-version": "4",
  };
  async function send<T>(route: string, query: Query, shape: z.ZodType<T>, more: object = {}): Promise<T> {
    const url = new URL(`${base}/api/public${route}`);
    for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, `${value}`);
    const reply = await http.send({ url: url.href, headers, secrets: [secretKey], signal, ...more }, readJson);
    const parsed = shape.safeParse(reply);
    if (parsed.success) return parsed.data;
    throw new FatalError(`${base}/api/public${route} did not answer as Langfuse does. Check the address.`);
  }
  return {
    base,
    signal,
    get: send,
    find: (route, query, shape) =>
      send(route, query, shape).catch((error: unknown) => {
        if (statusOf(error) === 404) return undefined;
        throw error;
      }),
    post: (route, json, shape, options) => send(route, {}, shape, { json, ...options }),
  };
}

/** The HTTP status behind an error, if a reply came. */
export function statusOf(error: unknown): number | undefined {
  const failure = error instanceof FatalError ? error.cause : error;
  return failure instanceof HttpError ? failure.status : undefined;
}

/** Whether Langfuse turned down what this request held, so that other requests may still succeed. */
export function isRejection(error: unknown): error is HttpError {
  return error instanceof HttpError && [400, 404, 409, 413, 422].includes(error.status ?? 0);
}

/** Every page of a numbered list. Pages shrink if the cloud finds one too large to send. */
export async function readPages<T extends { id: string }>(
  langfuse: Langfuse,
  route: string,
  query: Query,
  entry: z.ZodType<T>,
  limit = 100,
): Promise<T[]> {
  const shape = z.object({
    data: z.array(entry),
    meta: z.object({ totalPages: z.number(), totalItems: z.number().optional() }),
  });
  const entries = new Map<string, T>();
  try {
    for (let page = 1; ; page++) {
      const { data, meta } = await langfuse.get(route, { ...query, page, limit }, shape);
      for (const each of data) entries.set(each.id, each);
      if (page < meta.totalPages && data.length > 0) continue;
      // Lists are ordered by last change, so an edit moves an entry onto a page that was already read.
      if (entries.size === (meta.totalItems ?? entries.size)) return [...entries.values()];
      throw new FatalError("The list in Langfuse changed while it was being read. Try again.");
    }
  } catch (error) {
    if (limit === 1 || ![413, 422].includes(statusOf(error) ?? 0)) throw error;
    return readPages(langfuse, route, query, entry, limit / 10);
  }
}
