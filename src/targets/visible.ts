import type { Answer } from "../core/answer.ts";
import { CODE, splitReasoning } from "../models/reasoning.ts";

/** `[1]`, `[1, 2]`, `[1-3]`, `[^1]`, Azure's `[doc1]` and OpenAI's `【4:0†source】`. Sources count from 1 and are few. */
const MARK =
  /\[(?:\^|doc|source[ :]{0,2})?[1-9]\d?(?: ?[,–-] ?[1-9]\d?){0,20}\]|【\d[\d:]{0,8}(?:†[^【】\n]{0,200})?】/;
const MARKS_OR_CODE = new RegExp(`${CODE.source}|( ?)((?:${MARK.source})(?:,? ?(?:${MARK.source})){0,50})`, "gi");

/** What an index follows with no space between: `args[1]`, `split()[1]`, `rows[0][1]`, `[a link][1]`, jq's `.[1]`. */
const INDEXED = /(?:[\p{Script=Latin}_$][\d]*|[)\]}/\\=([{]|(?:^|[\s'"|])\.)$/u;
/** What a value or a menu choice follows: "press [1]", "set it to [1, 2]". */
const VALUE_AHEAD =
  /(?:=|\b(?:(?<!according |refer )to|is|are|be|press|select|choose|enter|type|option|item|key|index|array|list|value|returns?|default))$/i;

/** A reply as the customer sees it, with reasoning and the original kept beside it. */
export function visibleAnswer(raw: string): Answer {
  const { text: spoken, reasoning } = splitReasoning(raw);
  const text = stripCitations(spoken);
  return { text, ...(text !== raw && { raw }), ...(reasoning && { reasoning }) };
}

function stripCitations(text: string): string {
  if (!/[[【]/.test(text)) return text;
  return text.replace(MARKS_OR_CODE, (match: string, space: string, marks: string | undefined, at: number) => {
    if (marks === undefined) return match;
    const before = text.slice(Math.max(0, at - 40), at);
    const after = text.slice(at + match.length, at + match.length + 1);
    if (!/^\[\d/.test(marks) && !/(?:^|\n)$/.test(before)) return "";
    // At the start of a line, the mark numbers a step or an entry in a list of sources.
    const numbering = /(?:^|\n)[ \t>*-]*$/.test(before);
    const listed = space ? VALUE_AHEAD.test(before) && !endsClause(before, marks, after) : INDEXED.test(before);
    if (numbering || listed || after === "(") return match;
    return /[\p{L}\p{N}]/u.test(after) ? space : "";
  });
}

/** In "rotate the key [1]." the noun ends its sentence, and the mark is a citation after all. */
function endsClause(before: string, marks: string, after: string): boolean {
  return (
    /(?:key|item|index|array|list|value|type|default|enter)$/i.test(before) && !/\d, ?\d/.test(marks) && after !== " "
  );
}
