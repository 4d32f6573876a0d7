const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu;
const PLAIN_WORD = /[a-z0-9]+/g;
/** Anything but ASCII and the typographic dashes, quotes and bullets that English text is full of. */
const BEYOND_PLAIN = /[\u0080-\u200f\u2028-\uffff]/;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

/** `Intl.Segmenter` takes time quadratic in its input's length, so it gets this many characters at once. */
const WINDOW = 256;
let segmenter: Intl.Segmenter | undefined;

/** The runs of letters and digits in any script, in lower case. "Don't" and "4.1" are two words each. */
export function words(text: string): string[] {
  const lower = text.toLowerCase();
  if (!BEYOND_PLAIN.test(lower)) return lower.match(PLAIN_WORD) ?? [];
  const runs = splitUnspaced(lower.normalize("NFC").match(WORD) ?? [], lower);
  // Only after splitting: NFKC would glue "™" to its word, and it takes Thai vowels apart.
  return runs.map((run) => (BEYOND_PLAIN.test(run) ? run.normalize("NFKC") : run));
}

/** Breaks up those tokens of `text` that are in a script written without spaces, such as Chinese or Thai. */
export function splitUnspaced(tokens: string[], text: string): string[] {
  if (!BEYOND_PLAIN.test(text) || !UNSPACED.test(text)) return tokens;
  return tokens.flatMap((token) => (UNSPACED.test(token) ? segment(token) : token));
}

function segment(run: string): string[] {
  segmenter ??= new Intl.Segmenter("und", { granularity: "word" });
  const pieces: string[] = [];
  for (let start = 0; start < run.length; ) {
    const found = Array.from(segmenter.segment(run.slice(start, start + WINDOW)), (piece) => piece.segment);
    // The window may have cut its last word, which then starts the next window.
    if (start + WINDOW < run.length && found.length > 1) found.pop();
    for (const piece of found) start += piece.length;
    pieces.push(...found);
  }
  return pieces;
}
