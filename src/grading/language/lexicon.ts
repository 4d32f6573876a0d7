import { numberWord } from "./number-words.ts";
import * as words from "./vocabulary.ts";

export type Sequence = keyof typeof words.SEQUENCE;

/** What is known of a word, whatever its context. */
export interface Lexeme {
  /** Without case and accents. */
  readonly form: string;
  /** Equal for inflections and listed synonyms of one word. */
  readonly key: string;
  /** How much it says: 0 for grammar, 1 for content. */
  readonly weight: number;
  readonly role: "word" | "number" | "negator" | "joiner" | "turn" | "warning";
  readonly sequence: Sequence | undefined;
  /** The key of its opposite. */
  readonly opposite: string | undefined;
  /** It is the "not" side of a pair of opposites. */
  readonly negative: boolean;
  readonly verb: boolean;
  /** 1 if it shows that a text is English, -1 if it shows that it is not. */
  readonly tongue: number;
  /** Of a number word. */
  readonly value: number | undefined;
  readonly shape: "lower" | "capital" | "upper" | "camel";
}

type Entry = Partial<Lexeme>;

const LIGHT = 0.4;
/** Cutting words short is a stemmer that works in most languages. */
const STEM_LENGTH = 7;
const MEMO_SIZE = 100_000;

function listed(list: string): string[] {
  return list.trim().split(/\s+/);
}

function stem(form: string): string {
  if (form.length < 4) return form;
  const singular = form.replace(/ies$|ied$/, "y").replace(/([^su])s$/, "$1");
  const bare = singular
    .replace(/^(.{3,}?)(?:ing|ed|ly)$/, "$1")
    .replace(/^(.{4,}?)(?:ation|ion|ate|at|ment|able|en)$/, "$1");
  return bare
    .replace(/(...)e$/, "$1")
    .replace(/(.)\1$/, "$1")
    .slice(0, STEM_LENGTH);
}

const byForm = new Map<string, Entry>();
const byStem = new Map<string, Entry>();

function define(list: string, entry: Entry): void {
  for (const word of listed(list)) byForm.set(word, { ...byForm.get(word), ...entry });
}

/** A group of words that count as one, in all their inflections. */
function defineGroup(list: string, entry: Entry): void {
  for (const word of listed(list)) byStem.set(stem(word), { key: groupKey(list), ...entry });
}

function groupKey(list: string): string {
  return `=${listed(list)[0]}`;
}

define(words.OTHER_FILLERS, { weight: 0, tongue: -1 });
define(words.ENGLISH_FILLERS, { weight: 0, tongue: 1 });
define(words.JOINERS, { weight: 0, role: "joiner" });
define(words.TURNS, { weight: 0, role: "turn" });
define(words.WARNINGS, { weight: 0, role: "warning" });
define(words.NEGATORS, { weight: 0, role: "negator" });
for (const [sequence, list] of Object.entries(words.SEQUENCE))
  define(list, { weight: 0, sequence: sequence as Sequence });
for (const word of listed(words.COMMANDS)) byStem.set(stem(word), { verb: true });
for (const group of words.LIGHT_VERBS.trim().split("\n")) defineGroup(group, { weight: LIGHT, verb: true });
for (const group of words.SYNONYMS.trim().split("\n")) defineGroup(group, {});
for (const [plain, negative] of words.OPPOSITES) {
  defineGroup(plain, { opposite: groupKey(negative), verb: true });
  defineGroup(negative, { opposite: groupKey(plain), verb: true, negative: true });
}

const memo = new Map<string, Lexeme>();

export function lexemeOf(word: string): Lexeme {
  let lexeme = memo.get(word);
  if (!lexeme) {
    if (memo.size >= MEMO_SIZE) memo.clear();
    lexeme = describe(word);
    memo.set(word, lexeme);
  }
  return lexeme;
}

/** The word in its sense as the position of a switch, as "on" has in "turn it on". */
export function asSwitch(word: Lexeme, on: boolean): Lexeme {
  return { ...lexemeOf(on ? "enable" : "disable"), form: word.form, shape: word.shape };
}

/** A word of grammar where it is a name instead: the "a" of `rsync -a`, or the "in" of `sign_in`. */
export function asName(word: Lexeme): Lexeme {
  return { ...word, key: word.form, weight: 1, role: "word", sequence: undefined };
}

/** The listed words of scripts without spaces, longest first. */
export function unspacedWords(): string[] {
  return [...byForm.keys(), ...byStem.keys()]
    .filter((word) => /^[\u0e00-\u9fff]{2,}$/.test(word))
    .sort((a, b) => b.length - a.length);
}

function describe(word: string): Lexeme {
  const form = fold(word);
  const root = stem(form);
  const value = numberWord(form);
  const entry = /n['’]t$/.test(form) ? byForm.get("not") : (byForm.get(form) ?? byStem.get(root));
  const digits = /^\d/.test(form);
  return {
    form,
    key: digits ? form : (entry?.key ?? root),
    weight: entry?.weight ?? (/^\p{sc=Hiragana}+$|^[%$€£¥]$/u.test(form) ? 0 : /^\p{sc=Han}$/u.test(form) ? 0.5 : 1),
    role: digits || value !== undefined ? "number" : (entry?.role ?? "word"),
    sequence: entry?.sequence,
    opposite: entry?.opposite,
    negative: entry?.negative ?? false,
    verb: entry?.verb ?? false,
    tongue: entry?.tongue ?? (/^[a-z\d.,%$€£’']+$/i.test(word) ? 0 : -1),
    value,
    shape: shapeOf(word),
  };
}

function fold(word: string): string {
  const bare = word.normalize("NFKD").replace(/[\u0300-\u036f]/g, "");
  return bare.normalize("NFC").toLowerCase().replaceAll("ß", "ss");
}

function shapeOf(word: string): Lexeme["shape"] {
  if (/\p{Ll}\p{Lu}|\p{Lu}{2}\p{Ll}{2}/u.test(word)) return "camel";
  if (/^\p{Lu}{2}/u.test(word)) return "upper";
  return /^\p{Lu}/u.test(word) ? "capital" : "lower";
}
