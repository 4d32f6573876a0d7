import type { Span } from "../../core/grade.ts";
import { type Lexeme, lexemeOf, unspacedWords } from "./lexicon.ts";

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
    tokens.push({ word: lexemeOf(word), start: from + start, end: from + previous, glued, afterPause });
  };
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(sentence); match; match = TOKEN.exec(sentence)) {
    if (match[1] === undefined) add(match[0], match.index, false);
    else for (const [word, offset] of unspacedWordsOf(match[0])) add(word, match.index + offset, true);
  }
  return tokens;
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
