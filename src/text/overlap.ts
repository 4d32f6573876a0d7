/** Two token lists as small integers. An answer token that the reference lacks is -1. */
export interface TokenPair {
  readonly answer: readonly number[];
  readonly reference: readonly number[];
  /** How many distinct tokens the reference has. */
  readonly distinct: number;
}

export function pairTokens(answer: readonly string[], reference: readonly string[]): TokenPair {
  const ids = new Map<string, number>();
  const numbered = reference.map((token) => intern(ids, token));
  return { reference: numbered, answer: answer.map((token) => ids.get(token) ?? -1), distinct: ids.size };
}

function intern<Key>(ids: Map<Key, number>, key: Key): number {
  const id = ids.get(key);
  if (id !== undefined) return id;
  ids.set(key, ids.size);
  return ids.size - 1;
}

/** How many 1-grams, 2-grams and so on the two share, each counted as often as it occurs in both. */
export function sharedNgrams(tokens: TokenPair, orders: number): number[] {
  const shared = [sharedCount(tokens)];
  let grams = tokens;
  for (let order = 1; order < orders; order++) {
    grams = extend(grams, tokens, order);
    shared.push(sharedCount(grams));
  }
  return shared;
}

/** Numbers each n-gram by the number of its first `length` tokens and its last token, so no strings are built. */
function extend(grams: TokenPair, tokens: TokenPair, length: number): TokenPair {
  const ids = new Map<number, number>();
  const reference = grams.reference
    .slice(0, -1)
    .map((gram, at) => intern(ids, gram * tokens.distinct + (tokens.reference[at + length] as number)));
  const answer = grams.answer.slice(0, -1).map((gram, at) => {
    const last = tokens.answer[at + length] as number;
    return gram < 0 || last < 0 ? -1 : (ids.get(gram * tokens.distinct + last) ?? -1);
  });
  return { answer, reference, distinct: ids.size };
}

function sharedCount({ answer, reference, distinct }: TokenPair): number {
  const left = new Array<number>(distinct).fill(0);
  for (const id of reference) (left[id] as number)++;
  let shared = 0;
  for (const id of answer) if (id >= 0 && (left[id] as number)-- > 0) shared++;
  return shared;
}

/** 30 bits, so that a sum with its carry stays a positive 32-bit integer. */
const BITS = 30;
const FULL = 2 ** BITS - 1;

/**
 * The length of the longest common subsequence, by the bit-parallel recurrence of Crochemore and others (2001).
 * It takes the reference one machine word at a time and keeps the carries, so memory stays linear.
 */
export function commonSubsequence({ answer, reference, distinct }: TokenPair): number {
  const known = answer.filter((id) => id >= 0);
  const carries = new Array<number>(known.length).fill(0);
  const places = new Array<number>(distinct).fill(0);
  let length = 0;
  for (let start = 0; start < reference.length; start += BITS) {
    const block = reference.slice(start, start + BITS);
    block.forEach((id, bit) => {
      (places[id] as number) |= 1 << bit;
    });
    let row = FULL;
    for (let at = 0; at < known.length; at++) {
      const matches = places[known[at] as number] as number;
      const sum = row + (row & matches) + (carries[at] as number);
      carries[at] = sum >>> BITS;
      row = (sum | (row & ~matches)) & FULL;
    }
    for (let zeros = FULL ^ row; zeros; zeros &= zeros - 1) length++;
    for (const id of block) places[id] = 0;
  }
  return length;
}
