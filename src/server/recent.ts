/** Enough for the run on the screen and the two before it. */
const KEPT = 3;

export type Recent<T> = (key: string, stamp: string, compute: () => Promise<T>) => Promise<T>;

/** Remembers the last few values, each for as long as its stamp stays the same. Callers share work under way. */
export function recent<T>(): Recent<T> {
  const kept = new Map<string, { readonly stamp: string; readonly value: Promise<T> }>();
  return (key, stamp, compute) => {
    const known = kept.get(key);
    const entry = known?.stamp === stamp ? known : { stamp, value: compute() };
    kept.delete(key);
    kept.set(key, entry);
    for (const old of [...kept.keys()].slice(0, -KEPT)) kept.delete(old);
    entry.value.catch(() => kept.delete(key));
    return entry.value;
  };
}
