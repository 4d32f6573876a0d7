import type { Span } from "../../core/grade.ts";
import { asName, asSwitch, type Lexeme, lexemeOf, unspacedWords } from "./lexicon.ts";

/** A run of letters or a number. Paths and identifiers are several tokens, `glued` together. */
export interface Token {
  readonly word: Lexeme;
  readonly start: number;
  readonly end: number;
  /** No space stands between it and the token before. */
  readonly glued: boolean;
  /** Punctuation that ends a clause stands before it. */
  readonly afterPause: boolean;
}

const UNSPACED = String.raw`\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff`;
const TOKEN = new RegExp(
  [
    String.raw`[a-zA-Z]{1,80}(?:['’]t\b|(?![a-zA-Z\u00c0-\u036f]))`,
    String.raw`[\d０-９]{1,40}(?:,\d{3}(?!\d)|\.\d{1,40}|,\d{1,2}(?![\d,])){0,12}`,
    "[%％$€£¥]",
    `([${UNSPACED}]{1,200})`,
    String.raw`(?:(?![${UNSPACED}])[\p{L}\p{M}]){1,80}`,
  ].join("|"),
  "gu",
);
const PAUSE = /[,;:][\s*`"”]|[，；：、|—(]|\)\s|\s[-–]\s|&&/;

/** Han is read sign by sign, apart from listed words: a dictionary would cut a phrase and its paraphrase differently. */
const UNSPACED_WORD = new RegExp(
  String.raw`${unspacedWords().join("|")}|分钟|小时|時間|週間|美元|[零一二两三四五六七八九十百千]+|[\u30a0-\u30ff]+|([\u0e00-\u17ff]+)|.`,
  "gu",
);
const POSITIONS = new Map(Object.entries({ on: true, yes: true, ein: true, no: false, aus: false }));
const SWITCHING = /^(?:turn|switch|toggl|power|back$|it$|to$)/;

let segmenter: Intl.Segmenter | undefined;

export function tokenize(text: string, [from, to]: Span): Token[] {
  const tokens: Token[] = [];
  const sentence = text.slice(from, to);
  let previous = -1;
  const add = (word: string, start: number, unspaced: boolean): void => {
    const plain = start === previous + 1 && sentence.charCodeAt(previous) === 32;
    const gap = plain || previous < 0 ? " " : sentence.slice(previous, start);
    const afterPause = !plain && PAUSE.test(gap) && gap !== "(";
    const glued = !plain && !unspaced && !/[\s\u2190-\uffff]/.test(gap) && sentence.charCodeAt(previous - 1) < 0xe00;
    previous = start + word.length;
    const lexeme = lexemeOf(word === "n" && /['’]/.test(sentence.charAt(previous)) ? "ne" : word);
    const named = lexeme.weight === 0 && !unspaced && isInsideName(sentence, start, previous);
    tokens.push({
      word: named ? asName(lexeme) : lexeme,
      start: from + start,
      end: from + previous,
      glued,
      afterPause,
    });
  };
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(sentence); match; match = TOKEN.exec(sentence)) {
    if (match[1] === undefined) add(match[0], match.index, false);
    else for (const [word, offset] of unspacedWordsOf(match[0])) add(word, match.index + offset, true);
  }
  tokens.forEach((token, at) => {
    const on = token.word.form.length < 4 ? POSITIONS.get(token.word.form) : undefined;
    if (on !== undefined && isSwitch(tokens, at)) tokens[at] = { ...token, word: asSwitch(token.word, on) };
  });
  return tokens;
}

function isInsideName(sentence: string, start: number, end: number): boolean {
  if (sentence[start - 1] === " " && sentence[end] === " ") return false;
  return (
    /(?:\w_|\\|\s--?)[a-z]$/i.test(sentence.slice(Math.max(0, start - 3), start + 1)) ||
    /^[a-z]_\w/i.test(sentence.slice(end - 1, end + 2))
  );
}

export function isEnglish(tokens: readonly Token[]): boolean {
  return tokens.reduce((balance, { word }) => balance + word.tongue, 0) >= 0;
}

/** "Turn on X", "leave X on", "PermitRootLogin no": a small word that follows its verb or ends its clause. */
function isSwitch(tokens: readonly Token[], at: number): boolean {
  const [before, token, next] = [tokens[at - 1], tokens[at], tokens[at + 1]];
  if (!before || !token || token.afterPause) return false;
  if (token.word.form === "on" && SWITCHING.test(before.word.form)) return true;
  const ends = !next || next.afterPause || next.word.role === "joiner" || next.word.sequence === "next";
  return before.word.shape === "camel" && token.word.form !== "on"
    ? true
    : ends && !/^(?:log|sign|so|go|carry)/.test(before.word.form);
}

function* unspacedWordsOf(run: string): Generator<[word: string, offset: number]> {
  for (const match of run.matchAll(UNSPACED_WORD)) {
    if (match[1] === undefined) {
      yield [match[0], match.index];
      continue;
    }
    segmenter ??= new Intl.Segmenter("und", { granularity: "word" });
    for (const { segment, index } of segmenter.segment(match[0])) yield [segment, match.index + index];
  }
}
