/** Characters of text whose results are kept: a hundred usual references. Holding more costs more in garbage collection than it saves. */
const CAPACITY = 40_000;

/** Remembers a function's results for the most recent texts. */
export function memoize<T>(compute: (text: string) => T): (text: string) => T {
  const results = new Map<string, T>();
  let size = 0;
  return (text) => {
    const known = results.get(text);
    if (known !== undefined) return known;
    for (const oldest of results.keys()) {
      if (size + text.length <= CAPACITY) break;
      results.delete(oldest);
      size -= oldest.length;
    }
    const result = compute(text);
    results.set(text, result);
    size += text.length;
    return result;
  };
}
