import type { Passage } from "./passage.ts";

/** Tokens of a passage: the first, and one past the last. */
type Range = readonly [first: number, next: number];

export interface Replacement {
  readonly from: Range;
  readonly to: Range;
}

/** Longer sentences are not compared, since the work grows with the product of their lengths. */
const LONGEST = 48;

/**
 * The places where one sentence has other words than another, by their longest common subsequence, and the share of
 * the longer that they have in common. Words that are only added or only dropped replace nothing.
 */
export function replacements(
  one: Passage,
  own: Range,
  other: Passage,
  given: Range,
): { changes: Replacement[]; kept: number } {
  const keysOf = ({ tokens }: Passage, range: Range): string[] => tokens.slice(...range).map(({ word }) => word.key);
  const [a, b] = [keysOf(one, own), keysOf(other, given)];
  if (a.length > LONGEST || b.length > LONGEST) return { changes: [], kept: 0 };
  const width = b.length + 1;
  const table = new Uint8Array((a.length + 1) * width);
  const common = (i: number, j: number): number => table[i * width + j] ?? 0;
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) {
      table[i * width + j] = a[i] === b[j] ? common(i + 1, j + 1) + 1 : Math.max(common(i + 1, j), common(i, j + 1));
    }
  }
  const changes: Replacement[] = [];
  for (let [i, j] = [0, 0]; i < a.length && j < b.length; i++, j++) {
    const [fromI, fromJ] = [i, j];
    while (a[i] !== b[j]) {
      if (j === b.length || (i < a.length && common(i + 1, j) >= common(i, j + 1))) i++;
      else j++;
    }
    if (i > fromI && j > fromJ)
      changes.push({ from: [own[0] + fromI, own[0] + i], to: [given[0] + fromJ, given[0] + j] });
  }
  return { changes, kept: common(0, 0) / Math.max(a.length, b.length) };
}
