import type { EventSourceMessage } from "eventsource-parser";
import type { Source } from "../core/answer.ts";
import { isRecord } from "../core/json.ts";
import { isEventStream, readEvents, readJson } from "../http/events.ts";
import { Fault } from "../http/failure.ts";
import { type HttpReply, parseJson } from "../http/message.ts";
import type { EventRules, HttpDetails } from "./settings.ts";

/** What a chat API said, before citation marks and inline reasoning are taken out. */
export interface Said {
  readonly text: string;
  readonly reasoning?: string;
  readonly sources: readonly Source[];
  readonly warnings?: readonly string[];
}

export interface ReplyReader {
  read(reply: HttpReply): Said;
  isLast(event: EventSourceMessage): boolean;
}

interface Event {
  /** Undefined when the event names none. */
  readonly kind?: string;
  readonly text: string;
  readonly value: unknown;
}

const KIND_FIELDS = ["event_type", "type", "event"];
const USUAL_ENDS = ["[DONE]", "done", "end", "message_end", "message_stop"];
const REASONING = /reason|think|thought/i;

/** Follows a path such as `choices[0].message.content`. `-1` is a list's last item, and an empty path the whole. */
export function valueAt(root: unknown, path: string): unknown {
  return (path.replace(/^\$/, "").match(/[^.[\]]+/g) ?? []).reduce((value, key) => {
    if (Array.isArray(value)) return /^-?\d+$/.test(key) ? value.at(Number(key)) : undefined;
    return isRecord(value) && Object.hasOwn(value, key) ? value[key] : undefined;
  }, root);
}

/** Reads JSON, server-sent events or JSON lines, whichever comes. */
export function createReplyReader({ answer: path = "answer", sources, events: rules = {} }: HttpDetails): ReplyReader {
  const wantsWhole = /^\$?$/.test(path);
  const isEnd = ({ kind = "", value }: Event): boolean =>
    (rules.done ?? USUAL_ENDS).includes(kind) || valueAt(value, "done") === true;
  // A server that has once marked the end of its stream is expected to do so every time.
  let marksEnd = rules.done !== undefined;
  const sourcesIn = (value: unknown): Source[] => (sources ? readSources(valueAt(value, sources)) : []);

  function readStream(all: readonly Event[]): Said {
    const end = all.findIndex(isEnd);
    const events = end < 0 ? all : all.slice(0, end + 1);
    for (const event of events) refuseError(event);
    if (end >= 0) marksEnd = true;
    else if (marksEnd || events.some(({ value }) => valueAt(value, "done") === false)) {
      throw new Fault("broken", "cut the stream off before the answer ended");
    }
    return { ...assemble(events, path, rules, isEnd), sources: events.flatMap(({ value }) => sourcesIn(value)) };
  }

  return {
    isLast: (event) => isEnd(toEvent(event, rules)),
    read(reply): Said {
      if (isEventStream(reply)) {
        const events = readEvents(reply).map((event) => toEvent(event, rules));
        // Text that opens like JSON and does not parse is a piece of the answer that was lost.
        if (!wantsWhole)
          for (const { text, value } of events) if (value === undefined && /^\s*\{/.test(text)) readJson({ text });
        return readStream(events);
      }
      const whole = parseJson(reply.text);
      if (wantsWhole && typeof whole !== "string" && !isRecord(whole)) return { text: reply.text, sources: [] };
      const lines =
        whole === undefined
          ? /^\s*\{.*\}\s*\n/.test(reply.text)
          : String(reply.headers["content-type"]).match(/ndjson|jsonl/);
      if (lines) return readStream(readLines(reply.text, rules));
      const value = whole ?? readJson(reply);
      refuseError({ text: reply.text, value });
      const text = valueAt(value, path);
      if (typeof text !== "string") throw missing(path, reply.text);
      return { text, sources: sourcesIn(value) };
    },
  };
}

function readLines(text: string, rules: EventRules): Event[] {
  const lines = text.split("\n").filter((line) => line.trim() !== "");
  return lines.map((line) => toEvent({ data: line }, rules, readJson({ text: line })));
}

function toEvent({ event, data }: EventSourceMessage, rules: EventRules, value = parseJson(data)): Event {
  const fields = (rules.kind ? [rules.kind] : KIND_FIELDS).map((field) => valueAt(value, field));
  const names = [data.trim() === "[DONE]" && "[DONE]", event !== "message" && event, ...fields];
  const kinds = names.filter((name) => typeof name === "string");
  // An event can be named twice, by the stream and by its data. An end or an error shows in either.
  const telling = kinds.find((kind) => kind === "error" || (rules.done ?? USUAL_ENDS).includes(kind));
  return { kind: telling ?? fields.find((name) => typeof name === "string") ?? kinds[0], text: data, value };
}

function refuseError({ kind, text, value }: Event): void {
  if (kind === "error" || valueAt(value, "error")) throw new Fault("reported", "reported an error", text);
}

function missing(path: string, body: string): Fault {
  return new Fault("unfit", `sent no text at "${path}", the target's answer path`, body);
}

function assemble(
  events: readonly Event[],
  path: string,
  rules: EventRules,
  isEnd: (event: Event) => boolean,
): Omit<Said, "sources"> {
  const { order } = rules;
  const ordered = order
    ? events.toSorted((a, b) => Number(valueAt(a.value, order)) - Number(valueAt(b.value, order)) || 0)
    : events;
  let text: string | undefined;
  let reasoning = "";
  let warnings: string[] | undefined;
  for (const event of ordered) {
    const { kind = "" } = event;
    const piece = pieceOf(event, path);
    if (rules.replace?.includes(kind)) {
      if (piece) text = piece;
      else warnings = ["The server revised its answer after streaming it. The streamed text was graded."];
    } else if (piece === undefined) continue;
    else if (rules.answer && kind !== "" ? rules.answer.includes(kind) : !REASONING.test(kind)) {
      // A last event often repeats the whole answer.
      const repeats = piece !== "" && (rules.cumulative || (isEnd(event) && piece.startsWith(text ?? "")));
      text = repeats ? piece : (text ?? "") + piece;
    } else if (REASONING.test(kind)) reasoning += piece;
    else if (isEnd(event)) text ??= "";
  }
  if (text === undefined) throw missing(path, events[0]?.text ?? "");
  return { text, reasoning: reasoning || undefined, warnings };
}

function pieceOf({ kind, text, value }: Event, path: string): string | undefined {
  if (kind === "[DONE]") return undefined;
  const piece = valueAt(value, path);
  if (typeof piece === "string") return piece;
  return /^\$?$/.test(path) && !isRecord(value) ? text : undefined;
}

/** Takes a list of names, or of objects under their usual field names. */
export function readSources(list: unknown): Source[] {
  if (!Array.isArray(list)) return [];
  return list.map((item: unknown) => {
    const field = (...names: string[]): string | undefined =>
      ["", ...names].map((name) => valueAt(item, name)).find((value) => typeof value === "string");
    const text = isRecord(item) ? field("text", "content", "snippet") : undefined;
    return { name: field("name", "title", "url", "path", "source", "id") ?? "source", ...(text && { text }) };
  });
}
