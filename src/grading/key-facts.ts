import type { Span } from "../core/grade.ts";
import { splitSentences } from "../text/sentences.ts";
import { readQuantities } from "./language/quantities.ts";
import { type Token, tokenize } from "./language/tokens.ts";

/** A term of the reference that an answer has to get right. */
export interface KeyFact {
  readonly text: string;
  readonly span: Span;
  /** `marked` is in bold. A `literal` is spelt one way only: a command, path, address or identifier. */
  readonly kind: "marked" | "literal" | "quantity" | "name" | "switch";
}

const BOLD = /\*\*(?=\S)([^*](?:[^*]|\*(?!\*)){0,2000}?\*?)\*\*(?!\*)/g;
const CODE = /`([^`\n]{1,200})`/g;
const QUOTED = /["“„「«]([^"“”„「」«»\n]{1,60})["”“」»]/g;
const SWITCHES = /^(?:(?:en|dis)abled?|true|false|off)$/;

/** One fact for each pair of bold marks. */
export function markedFacts(reference: string): KeyFact[] {
  return enclosed(reference, BOLD, 2).map((span) => factAt(reference, span, "marked"));
}

/** The values and names of a text, in its order. Where two overlap, the surer kind wins. */
export function findFacts(reference: string, [from, to]: Span): KeyFact[] {
  const text = reference.slice(from, to);
  const taken = new Uint8Array(text.length);
  const facts: KeyFact[] = [];
  const take = (spans: readonly Span[], kind: KeyFact["kind"]): void => {
    for (const [start, end] of spans) {
      if (taken.subarray(start, end).includes(1)) continue;
      taken.fill(1, start, end);
      facts.push(factAt(reference, [from + start, from + end], kind));
    }
  };
  const sentences = splitSentences(text).map((span) => tokenize(text, span));
  take(enclosed(text, CODE, 1), "literal");
  for (const tokens of sentences) {
    const quantities = readQuantities(text, tokens).filter(
      ({ embedded, spelt, unit }) => !embedded && (!spelt || unit),
    );
    take(
      quantities.map(({ span }) => span),
      "quantity",
    );
    take(literals(text, tokens), "literal");
  }
  take(enclosed(text, QUOTED, 1), "name");
  for (const tokens of sentences) {
    take(names(text, tokens, taken), "name");
    take(
      tokens.filter(({ word }) => SWITCHES.test(word.form)).map(({ start, end }) => [start, end]),
      "switch",
    );
  }
  return facts.sort((a, b) => a.span[0] - b.span[0]);
}

function factAt(reference: string, span: Span, kind: KeyFact["kind"]): KeyFact {
  return { text: reference.slice(...span), span, kind };
}

function enclosed(text: string, pattern: RegExp, markLength: number): Span[] {
  return [...text.matchAll(pattern)].map(({ index, 0: whole }) => [
    index + markLength,
    index + whole.length - markLength,
  ]);
}

/** Runs of tokens in which each token continues the one before. */
function runs(tokens: readonly Token[], continues: (token: Token, before: Token) => boolean): Token[][] {
  const found: Token[][] = [];
  for (const [index, token] of tokens.entries()) {
    const before = tokens[index - 1];
    if (before && continues(token, before)) found.at(-1)?.push(token);
    else found.push([token]);
  }
  return found;
}

function spanOf(run: readonly Token[]): Span {
  return [run[0]?.start ?? 0, run.at(-1)?.end ?? 0];
}

function literals(text: string, tokens: readonly Token[]): Span[] {
  return runs(tokens, ({ glued }) => glued).flatMap((run): Span[] => {
    const [start, end] = spanOf(run);
    const lead = /(?<=^|[\s"'(*])(?:[~.]{0,2}[/\\]|\.|--?)$/.exec(text.slice(Math.max(0, start - 4), start))?.[0] ?? "";
    const body = text.slice(start, end);
    const isLiteral =
      lead !== "" ||
      run.some(({ word }) => word.shape === "camel") ||
      (run.length > 1 && /[\d_\\=@]|\w\w\.\w|\/.*\//.test(body));
    return isLiteral ? [[start - lead.length, end]] : [];
  });
}

/** Capitalised words in a row, with menu arrows between them. A sentence's first word is capitalised anyway. */
function names(text: string, tokens: readonly Token[], taken: Uint8Array): Span[] {
  const isName = (token: Token): boolean =>
    !taken[token.start] &&
    (token.word.shape === "upper" ||
      (token.word.shape === "capital" && token.word.weight > 0 && (token !== tokens[0] || opensName(token))));
  const opensName = ({ word }: Token): boolean =>
    !word.verb && (tokens.length === 1 || tokens[1]?.word.shape === "capital");
  const linked = (token: Token, before: Token): boolean =>
    isName(token) && isName(before) && /^(?:[ -]| ?(?:-?>|→|&) ?)$/.test(text.slice(before.end, token.start));
  return runs(tokens, linked)
    .filter((run) => run.every(isName))
    .map(spanOf);
}
