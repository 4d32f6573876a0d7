import type * as z from "zod";
import { parseJson } from "../http/message.ts";

/** `problem` is worded for the model, which is asked to put it right. */
export type Parsed<T> = { readonly value: T } | { readonly problem: string };

const MAX_ISSUES = 5;

/** The one JSON object in a model's reply that fits `schema`, whatever code fences or prose surround it. */
export function parseReply<T>(reply: string, schema: z.ZodType<T>): Parsed<T> {
  const results = objectsIn(reply)
    .map(parseJson)
    .filter((json) => json !== undefined)
    .map((json) => schema.safeParse(json));
  const values = results.flatMap((result) => (result.success ? [result.data] : []));
  const [value] = values;
  if (value !== undefined) {
    // One of them may be a quotation from the text under review, and nothing tells which.
    const agreed = new Set(values.map((each) => JSON.stringify(each))).size === 1;
    return agreed ? { value } : { problem: "it holds several different JSON objects" };
  }
  const issues = results.at(-1)?.error?.issues.slice(0, MAX_ISSUES);
  const listed = issues?.map(({ path, message }) => `${path.join(".")}: ${message}`).join("; ");
  return { problem: listed ?? "it holds no complete, valid JSON object" };
}

/** The outermost balanced braces that open as a JSON object does. */
function objectsIn(text: string): string[] {
  const objects: string[] = [];
  const opening = /\{\s*"/g;
  for (let found = opening.exec(text); found; found = opening.exec(text)) {
    opening.lastIndex = endOfObject(text, found.index);
    objects.push(text.slice(found.index, opening.lastIndex));
  }
  return objects;
}

function endOfObject(text: string, start: number): number {
  let depth = 0;
  let quoted = false;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (character === '"') quoted = !quoted;
    else if (quoted) at += character === "\\" ? 1 : 0;
    else if (character === "{") depth++;
    else if (character === "}" && --depth === 0) return at + 1;
  }
  return text.length;
}
