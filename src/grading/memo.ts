/** Characters of text that are remembered: a hundred usual references. */
const CAPACITY = 40_000;

/**
 * Remembers a function's last result, and those for the recent texts that came up twice. Keeping the result for a
 * text that never returns costs more in garbage collection than the rest saves.
 */
export function memoize<T>(compute: (text: string) => T): (text: string) => T {
  const recent = new Map<string, T | undefined>();
  let last: { text: string; result: T } | undefined;
  let size = 0;
  return (text) => {
    if (last?.text === text) return last.result;
    last = { text, result: recent.get(text) ?? compute(text) };
    if (recent.has(text)) {
      recent.set(text, last.result);
      return last.result;
    }
    for (const oldest of recent.keys()) {
      if (size + text.length <= CAPACITY) break;
      recent.delete(oldest);
      size -= oldest.length;
    }
    recent.set(text, undefined);
    size += text.length;
    return last.result;
  };
}
