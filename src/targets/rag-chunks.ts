/** Where a passage may end, the best first. */
const BREAKS = ["\n\n", "\n", ". ", "。", " "];

/** Cuts a text into passages of at most `size` characters, each starting up to `overlap` before the last one's end. */
export function splitPassages(text: string, size: number, overlap: number): string[] {
  const passages: string[] = [];
  for (let start = 0; start < text.length; ) {
    const window = text.slice(start, start + size);
    const isLast = start + size >= text.length;
    // A break must leave the passage more than its overlap, or the next would start no further on.
    const length = isLast ? window.length : lengthToBreak(window, (size + overlap) / 2);
    passages.push(window.slice(0, length).trim());
    if (isLast) break;
    const shared = window.slice(length - overlap, length);
    const toWord = shared.trimEnd().search(/\s/) + 1;
    start += length - overlap + (toWord || Number(/^[\udc00-\udfff]/.test(shared)));
  }
  return passages.filter(Boolean);
}

function lengthToBreak(window: string, least: number): number {
  for (const mark of BREAKS) {
    const at = window.lastIndexOf(mark);
    if (at >= least) return at + mark.length;
  }
  const splitsCharacter = /[\ud800-\udbff]/.test(window.slice(-1));
  return window.length - Number(splitsCharacter);
}
