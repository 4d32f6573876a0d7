import type { Usage } from "../core/answer.ts";
import type { JsonObject } from "../core/json.ts";
import { endpoint } from "../http/address.ts";
import type { HttpClient } from "../http/client.ts";
import { HttpError, readComplaint } from "../http/failure.ts";
import { redactAnswer } from "../http/redact.ts";
import { type Completion, END_OF_STREAM, readCompletion } from "./completion.ts";
import { splitReasoning } from "./reasoning.ts";

/** US dollars per million tokens. */
export interface Prices {
  readonly input: number;
  readonly output: number;
}

export interface ChatSettings {
  readonly model: string;
  /** Such as `http://localhost:8080/v1`. */
  readonly base: string;
  readonly token?: string;
  readonly headers?: Readonly<Record<string, string>>;
  /** Values in `base` or `headers` to keep out of errors and replies. */
  readonly secrets?: readonly string[];
  readonly stream?: boolean;
  /** Added to the body of every request. */
  readonly parameters?: JsonObject;
  /** Used when the server reports no cost. */
  readonly prices?: Prices;
}

export interface ChatMessage {
  readonly role: "system" | "user" | "assistant";
  readonly content: string;
}

export interface ChatReply extends Completion {
  /** `content` without inline reasoning, which joins `reasoning`. */
  readonly text: string;
  /** The parameters that the server accepted, after any were dropped or renamed. */
  readonly parameters: JsonObject;
}

export interface Chat {
  /** Throws as `HttpClient.send` does. A refusal or a reply that hit the token limit is returned, not thrown. */
  complete(
    messages: readonly ChatMessage[],
    options?: { readonly parameters?: JsonObject; readonly signal?: AbortSignal },
  ): Promise<ChatReply>;
}

const OTHER_NAME: Readonly<Record<string, string>> = {
  max_tokens: "max_completion_tokens",
  max_completion_tokens: "max_tokens",
};
/** Dropping these would change what is asked, so their refusal is the caller's to handle. */
const ESSENTIAL = new Set(["response_format", "tools", "files"]);
const REFUSED =
  /unsupported|not support|unrecognized|unknown|unexpected|not (?:permitted|allowed)|extra_forbidden|deprecated/i;

/** A client for OpenAI-compatible chat completions. */
export function createChat(settings: ChatSettings, http: HttpClient): Chat {
  const { model, token, headers, secrets = [], stream = false } = settings;
  const url = endpoint(settings.base, "/chat/completions");
  const defaults = { ...(stream && { stream_options: { include_usage: true } }), ...settings.parameters };
  const isLast = ({ data }: { readonly data: string }): boolean => data === END_OF_STREAM;
  const refused = new Set<string>();
  return {
    async complete(messages, { parameters: extra, signal } = {}): Promise<ChatReply> {
      for (;;) {
        const parameters = withoutRefused({ ...defaults, ...extra }, refused);
        const json = { ...parameters, model, messages, stream };
        try {
          const completion = await http.send(
            { url, token, headers, secrets, json, isLast, service: model, signal },
            readCompletion,
          );
          return toReply(completion, parameters, settings);
        } catch (error) {
          const name = refusedParameter(error, Object.keys(parameters));
          if (name === undefined) throw withAddressHint(error, settings.base);
          refused.add(name);
        }
      }
    },
  };
}

/** Giving the server's bare address is the commonest slip in setting one up. */
function withAddressHint(error: unknown, base: string): unknown {
  if (!(error instanceof HttpError) || error.status !== 404 || new URL(base).pathname !== "/") return error;
  return new HttpError(`${error.message}. Most such servers need /v1 at the end of the address.`, 404, error.body);
}

function withoutRefused(parameters: JsonObject, refused: ReadonlySet<string>): JsonObject {
  if (refused.size === 0) return parameters;
  return Object.fromEntries(
    Object.entries(parameters).flatMap(([name, value]) => {
      const accepted = [name, OTHER_NAME[name]].find((candidate) => candidate && !refused.has(candidate));
      return accepted ? [[accepted, value]] : [];
    }),
  );
}

function refusedParameter(error: unknown, sent: readonly string[]): string | undefined {
  if (!(error instanceof HttpError) || (error.status !== 400 && error.status !== 422)) return undefined;
  const { message, codes, param } = readComplaint(error.body);
  if (!REFUSED.test(`${codes.join(" ")} ${message}`)) return undefined;
  // Validation errors echo the whole request under "input", where every parameter's name appears.
  const words = param ? [param] : (message.split('"input"')[0]?.match(/\w+/g) ?? []);
  const name = words.find((word) => sent.includes(word));
  return name === undefined || ESSENTIAL.has(name) ? undefined : name;
}

function toReply(completion: Completion, parameters: JsonObject, settings: ChatSettings): ChatReply {
  const clean = (text: string): string => redactAnswer(text, [settings.token, ...(settings.secrets ?? [])]);
  const content = clean(completion.content);
  const { text, reasoning } = splitReasoning(content);
  return {
    ...completion,
    content,
    text,
    reasoning: clean([completion.reasoning, reasoning].filter(Boolean).join("\n\n")) || undefined,
    refusal: completion.refusal && clean(completion.refusal),
    usage: priced(completion.usage, settings.prices),
    parameters,
  };
}

function priced(usage: Usage | undefined, prices: Prices | undefined): Usage | undefined {
  if (!usage || !prices || usage.usd !== undefined) return usage;
  return { ...usage, usd: (usage.inputTokens * prices.input + usage.outputTokens * prices.output) / 1e6 };
}
