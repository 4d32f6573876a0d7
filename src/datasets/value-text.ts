import { isRecord, type Json, type JsonObject } from "../core/json.ts";
import { assignRoles, usualRole } from "./roles.ts";

type TextRole = "question" | "reference" | "answer";

/** Text copied from a web page is full of these, and they would make equal commands differ. */
const NO_BREAK_SPACE = "\u00a0";
const TEXT_KEYS = ["text", "content", "message", "value"];

function isMessage(value: Json): value is JsonObject {
  return isRecord(value) && typeof value.role === "string";
}

/**
 * A conversation's question is all that was said up to the customer's last turn, and its answer is the last turn.
 * Whatever the assistant says after the customer may be the expected answer, so it is never a part of the question.
 */
function conversationText(messages: readonly JsonObject[], role: TextRole): string {
  const turns = messages.filter((message) => !/^(system|developer|tool)$/i.test(String(message.role)));
  if (role !== "question") return textOf(turns.at(-1)?.content, role);
  const asked = turns.slice(0, turns.findLastIndex((turn) => /^(user|human|customer)$/i.test(String(turn.role))) + 1);
  if (asked.length === 1) return textOf(asked[0]?.content, role);
  return asked.map((turn) => `${turn.role}: ${textOf(turn.content, role)}`).join("\n\n");
}

function objectText(fields: JsonObject, role: TextRole): string {
  const names = Object.keys(fields);
  const columns = names.map((name) => ({ name }));
  const roles = assignRoles(columns, role === "answer" ? { referenceColumn: "none" } : {});
  const key = roles[role][0]?.name ?? TEXT_KEYS.find((name) => names.includes(name));
  if (key !== undefined) return textOf(fields[key], role);
  const shown = names.filter(
    (name) => role !== "question" || !/^(reference|answer|label)$/.test(usualRole(name) ?? ""),
  );
  if (shown.length === 1) return textOf(fields[shown[0] ?? ""], role);
  return shown.map((name) => `${name}: ${textOf(fields[name], role)}`).join("\n");
}

/** The text of a field, which may be a number, an object such as {"question": "…"}, or chat messages. */
export function textOf(value: Json | undefined, role: TextRole): string {
  if (value === undefined || value === null) return "";
  if (typeof value !== "object") return String(value).normalize().replaceAll(NO_BREAK_SPACE, " ");
  if (!Array.isArray(value)) return objectText(value as JsonObject, role);
  return value.every(isMessage) ? conversationText(value, role) : value.map((part) => textOf(part, role)).join("\n");
}

/** A list holds several acceptable references, unless it is one conversation. */
export function alternatives(value: Json | undefined): readonly (Json | undefined)[] {
  return Array.isArray(value) && !value.every(isMessage) ? value : [value];
}
