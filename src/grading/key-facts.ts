import type { Span } from "../core/grade.ts";
import { splitSentences } from "../text/sentences.ts";
import { readQuantities } from "./language/quantities.ts";
import { isEnglish, type Token, tokenize } from "./language/tokens.ts";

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
const SWITCHES = /^(?:(?:en|dis)abled?|true|false)$/;
/** German capitalises every noun, so there a capital marks no name. */
const GERMAN = /^(?:und|der|die|das|den|dem|nicht|mit|auf|unter|ist|sind|eine)$/;
const ARROW = /^ ?(?:-?>|→|») ?$/;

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
  const german = sentences.some((tokens) => tokens.some(({ word }) => GERMAN.test(word.form)));
  take(enclosed(text, CODE, 1), "literal");
  for (const tokens of sentences) {
    const quantities = readQuantities(text, tokens).filter(
      ({ embedded, spelt, unit, at }) => !embedded && (!spelt || (unit && tokens[at]?.word.role === "number")),
    );
    take(
      quantities.map(({ span }) => span),
      "quantity",
    );
    take(literals(text, tokens), "literal");
  }
  take(enclosed(text, QUOTED, 1), "name");
  for (const tokens of sentences) {
    take(menuPaths(text, tokens), "name");
    take(names(text, tokens, taken, german), "name");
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
    const [start, end] = spanOf(/['’]s$/.test(text.slice(...spanOf(run))) ? run.slice(0, -1) : run);
    const lead = /(?<=^|[\s"'(*])(?:[~.]{0,2}[/\\]|\.|--?)$/.exec(text.slice(Math.max(0, start - 4), start))?.[0] ?? "";
    const body = text.slice(start, end);
    const isLiteral =
      lead !== "" ||
      text.startsWith("()", end) ||
      run.some(({ word }) => word.shape === "camel") ||
      (run.length > 1 && /[\d_\\=@]|\w\w\.\w|\/.*\//.test(body));
    return isLiteral ? [[start - lead.length, end]] : [];
  });
}

/** "Pay runs > History": from the capital before the first arrow to the last capital after the last. */
function menuPaths(text: string, tokens: readonly Token[]): Span[] {
  const gapBefore = (at: number): string => text.slice(tokens[at - 1]?.end, tokens[at]?.start);
  const capitalised = (at: number): boolean => (tokens[at]?.word.shape ?? "lower") !== "lower";
  const paths: [number, number][] = [];
  for (let at = 1; at < tokens.length; at++) {
    if (!ARROW.test(gapBefore(at))) continue;
    let first = capitalised(at - 1) || !capitalised(at - 2) || at < 3 ? at - 1 : at - 2;
    let last = at;
    while (first > 1 && capitalised(first - 1) && gapBefore(first) === " ") first--;
    while (capitalised(last + 1) && gapBefore(last + 1) === " ") last++;
    const open = paths.at(-1);
    if (open && open[1] >= first - 1) open[1] = last;
    else paths.push([first, last]);
  }
  return paths.map(([first, last]) => spanOf(tokens.slice(first, last + 1)));
}

/** Capitalised words in a row. A sentence's first word is capitalised anyway. */
function names(text: string, tokens: readonly Token[], taken: Uint8Array, german: boolean): Span[] {
  const opensName = ({ word }: Token): boolean =>
    tokens.length === 1
      ? !/^(?:yes|no)$/.test(word.form)
      : !word.verb &&
        isEnglish(tokens) &&
        tokens[1]?.word.shape === "capital" &&
        !tokens[1].afterPause &&
        !taken[tokens[1].start];
  const isCapital = (token: Token): boolean =>
    token.word.shape === "capital" &&
    (token.word.weight > 0 || token.glued) &&
    (token === tokens[0] ? opensName(token) : !(token.afterPause && token.word.verb));
  const isName = (token: Token): boolean =>
    !taken[token.start] && (token.word.shape === "upper" || (!german && isCapital(token)));
  const linked = (token: Token, before: Token): boolean =>
    isName(token) && isName(before) && /^(?:[ -]| & )$/.test(text.slice(before.end, token.start));
  return runs(tokens, linked)
    .filter((run) => run.every(isName))
    .map(spanOf);
}
