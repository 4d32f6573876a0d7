import type { Span } from "../../core/grade.ts";
import { CURRENCIES, MONEY_SCALES, SCALES, UNITS, type Unit } from "./number-words.ts";
import type { Token } from "./tokens.ts";

/** A number in a text, with its scale and unit. */
export interface Quantity {
  readonly span: Span;
  /** Its tokens: the number itself, and one past the last. */
  readonly at: number;
  readonly next: number;
  /** The digits as written. */
  readonly digits: string;
  /** Scaled, in its unit. NaN for a version or address such as 4.1.2. */
  readonly value: number;
  /** The worth of its last digit. */
  readonly precision: number;
  readonly scaled: boolean;
  readonly unit: Unit | undefined;
  readonly spelt: boolean;
  /** It is negative, by its sign or by a word such as "loss" nearby. */
  readonly falling: boolean;
  /** It names a thing, as a version does, so nothing near it will do. */
  readonly label: boolean;
  /** It is part of an identifier or path. */
  readonly embedded: boolean;
}

const LABELLERS = /^(?:v|ver|version|versi|release|build|firmware|port|pack|patch)$/;
const FALLING = /declin|decreas|negativ|minus|loss|drop|down|fell|below|reduc|\(\$?\d|-\$?\d/;
/** They may stand between a number and its unit. */
const QUALIFIERS = /^(?:working|business|calendar|more|full|an|a|个)$/;

/** The quantities of the sentence that runs from the token `first` to the end. */
export function readQuantities(text: string, tokens: readonly Token[], first = 0): Quantity[] {
  const quantities: Quantity[] = [];
  for (let at = first; at < tokens.length; at++) {
    const token = tokens[at];
    if (!token || (token.word.role !== "number" && !isArticleOfTime(token, tokens[at + 1]))) continue;
    const quantity = readClock(text, tokens, at, token) ?? readQuantity(text, tokens, at, token, first);
    quantities.push(quantity);
    at = quantity.next - 1;
  }
  return quantities;
}

const CLOCK = /^(\d\d?)(?::([0-5]\d))?(?: ?([ap])\.?m\b)?(?![:\d])/i;
const O_CLOCK: Unit = { dimension: "clock", size: 1 };

/** "5 pm" and "17:00" are one time of day, in minutes. */
function readClock(
  text: string,
  tokens: readonly Token[],
  at: number,
  { start, glued, word }: Token,
): Quantity | undefined {
  const [whole = "", hours, minutes, half] = (glued ? null : CLOCK.exec(text.slice(start, start + 11))) ?? [];
  if (!minutes && !half) return undefined;
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === "p" ? 12 : 0) : Number(hours);
  let next = at;
  while ((tokens[next]?.start ?? Number.POSITIVE_INFINITY) < start + whole.length) next++;
  const plain = { precision: 1, scaled: false, spelt: false, falling: false, label: false, embedded: false };
  return {
    ...plain,
    span: [start, start + whole.length],
    at,
    next,
    digits: word.form,
    value: 60 * hour + Number(minutes ?? 0),
    unit: O_CLOCK,
  };
}

const ARTICLES = new Set("a an eine einer einem einen un una une um uma".split(" "));

/** "An hour" is one hour. */
function isArticleOfTime({ word: { form } }: Token, next: Token | undefined): boolean {
  return ARTICLES.has(form) && UNITS.get(next?.word.form ?? "")?.dimension === "time";
}

function readQuantity(text: string, tokens: readonly Token[], at: number, token: Token, first: number): Quantity {
  const spelt = token.word.value !== undefined || token.word.role !== "number";
  const before = at > first ? tokens[at - 1] : undefined;
  const prefix = before && token.start - before.end < 2 ? UNITS.get(before.word.form) : undefined;
  const currency = prefix && CURRENCIES.has(prefix.dimension) ? prefix : undefined;
  const formAt = (index: number): string => (tokens[index]?.afterPause ? "" : (tokens[index]?.word.form ?? ""));
  const { value, precision, end } = spelt ? parseWords(tokens, at) : parseDigits(token.word.form, at);
  let next = end;

  // Accounts write a negative sum as $(473) million.
  const scale =
    SCALES.get(text[token.end] === ")" ? (tokens[next]?.word.form ?? "") : formAt(next)) ??
    (currency && MONEY_SCALES.get(formAt(next)));
  if (scale || (tokens[next]?.glued && /^(?:st|nd|rd|th)$/.test(formAt(next)))) next++;
  const unitAt = QUALIFIERS.test(formAt(next)) ? next + 1 : next;
  const suffix = currency ? undefined : UNITS.get(formAt(unitAt));
  if (suffix) next = unitAt + 1;
  const lead = currency && before ? before : token;
  const signed = /(?:^|[ (=:*~])[-−]$/.test(text.slice(Math.max(0, lead.start - 2), lead.start));
  const versioned = token.glued && before?.word.form === "v" && !before.glued;
  const unit = currency ?? suffix;
  return {
    span: [(versioned ? before.start : lead.start) - (signed ? 1 : 0), tokens[next - 1]?.end ?? token.end],
    at,
    next,
    digits: token.word.form,
    value: value * (scale ?? 1) * (signed ? -1 : 1),
    precision: precision * (scale ?? 1),
    scaled: scale !== undefined,
    unit,
    spelt,
    falling: signed || FALLING.test(text.slice(Math.max(0, lead.start - 40), token.end + 20)),
    label:
      !unit &&
      !scale &&
      before !== undefined &&
      !token.afterPause &&
      (LABELLERS.test(before.word.form) || (before.word.shape !== "lower" && at > first + 1)),
    embedded: (lead.glued && !versioned) || (tokens[next]?.glued === true && !unit),
  };
}

interface Numeral {
  readonly value: number;
  readonly precision: number;
  /** One past its last token. */
  readonly end: number;
}

/** "Forty-five", "one hundred and eighty", "lima belas". */
function parseWords(tokens: readonly Token[], at: number): Numeral {
  let [value, end, room] = [0, at, Number.POSITIVE_INFINITY];
  for (let index = at; index < at + 6; index++) {
    const token = tokens[index];
    if (!token || (index > at && token.afterPause)) break;
    const { form, value: part } = token.word;
    const scale = SCALES.get(form) ?? Number.POSITIVE_INFINITY;
    if (part !== undefined && part < room) [value, room] = [value + part, part >= 20 ? 10 : 0];
    else if (scale <= 100) [value, room] = [value * scale, scale];
    else if (form === "belas") [value, room] = [value + 10, 0];
    else if ((form === "and" && room === 100) || ((form === "y" || form === "e") && room === 10)) continue;
    else break;
    end = index + 1;
  }
  return end > at ? { value, precision: 1, end } : { value: 1, precision: 1, end: at + 1 };
}

function parseDigits(digits: string, at: number): Numeral {
  const decimalComma = /,\d{1,2}$/.test(digits);
  const plain = decimalComma ? digits.replaceAll(".", "").replace(",", ".") : digits.replaceAll(",", "");
  const decimals = plain.split(".")[1] ?? "";
  // The zeros of $40.00 are a format, not a measurement.
  return { value: Number(plain), precision: decimals === "00" ? 1 : 10 ** -decimals.length, end: at + 1 };
}

/** How well `given` states `wanted`: 1 for the same amount in any spelling or unit, less when rounded, 0 for another. */
export function agreement(wanted: Quantity, given: Quantity): number {
  if (wanted.unit && given.unit && wanted.unit.dimension !== given.unit.dimension) return 0;
  if (wanted.label || wanted.embedded || Number.isNaN(wanted.value) || Number.isNaN(given.value)) {
    return sameLabel(wanted, given) ? 1 : 0;
  }
  let best = 0;
  for (const factor of conversions(wanted, given)) best = Math.max(best, closeness(wanted, given, factor));
  return best;
}

function sameLabel(wanted: Quantity, given: Quantity): boolean {
  if (wanted.spelt || given.spelt) return wanted.value === given.value;
  const bare = (digits: string): string => digits.replaceAll(",", "").replace(/(?:\.0)+$/, "");
  return bare(wanted.digits) === bare(given.digits);
}

function isMoney({ unit }: Quantity): boolean {
  return unit !== undefined && CURRENCIES.has(unit.dimension);
}

function isLarge(quantity: Quantity): boolean {
  return quantity.scaled || (isMoney(quantity) && quantity.value >= 1e7);
}

/** The factors that could turn the given value into the wanted one's terms. */
function conversions(wanted: Quantity, given: Quantity): number[] {
  if (wanted.unit && given.unit && wanted.unit.size !== given.unit.size) {
    const factor = given.unit.size / wanted.unit.size;
    return wanted.unit.dimension === "data" ? [factor, 1024 ** Math.round(Math.log10(factor) / 3)] : [factor];
  }
  // A bare figure may answer a question that asked for it "in millions".
  if (!wanted.scaled && isLarge(given) && (isMoney(wanted) || !wanted.unit) && wanted.digits.length > 3)
    return [1, 1e-3, 1e-6, 1e-9];
  if (wanted.scaled && !given.scaled && given.digits.length > 3) return [1, 1e3, 1e6];
  if (!wanted.unit && wanted.precision < 1 && given.unit?.dimension === "percent") return [1, 0.01];
  if (wanted.unit?.dimension === "percent" && !given.unit && given.precision < 1) return [1, 100];
  // Some languages write 1.500 for 1,500.
  if (/^[1-9]\d{0,2}\.\d{3}$/.test(wanted.digits) && given.precision === 1) return [1, 1e-3];
  return /^[1-9]\d{0,2}\.\d{3}$/.test(given.digits) && wanted.precision === 1 ? [1, 1e3] : [1];
}

function closeness(wanted: Quantity, given: Quantity, factor: number): number {
  const size = Math.abs(wanted.value);
  const gap = Math.abs(size - Math.abs(given.value) * factor);
  if (gap <= size * 1e-9) return wanted.value < 0 === given.value < 0 ? 1 : given.falling ? 0.8 : 0;
  const measured = wanted.precision < 1 || wanted.scaled || isLarge(given) || wanted.unit?.dimension === "percent";
  if (!measured || given.embedded) return 0;
  if (gap <= wanted.precision * 0.501 && (gap < size * 0.05 || wanted.precision < 0.1)) return 0.95;
  if (gap <= given.precision * factor * 0.501 && gap < size * 0.03) return 0.85;
  // 99.9% and 99.99% are far apart where it matters.
  const margin = wanted.unit?.dimension === "percent" ? Math.min(size, Math.abs(100 - size)) : size;
  return gap < margin * 0.01 && (!isMoney(wanted) || (given.scaled && !wanted.scaled)) ? 0.6 : 0;
}
