// A sequence is an `Iterable` that can be gone through many times: an array, or a large file read afresh each time.

/** What `pass` makes of a sequence. From an array it is an array. From any other it is made again on each pass. */
export function derive<From, To>(items: Iterable<From>, pass: (items: Iterable<From>) => Generator<To>): Iterable<To> {
  return Array.isArray(items) ? [...pass(items)] : { [Symbol.iterator]: () => pass(items) };
}

export function map<From, To>(items: Iterable<From>, change: (item: From, index: number) => To): Iterable<To> {
  return derive(items, function* (all) {
    let index = 0;
    for (const item of all) yield change(item, index++);
  });
}

export function filter<T>(items: Iterable<T>, test: (item: T) => boolean): Iterable<T> {
  return derive(items, function* (all) {
    for (const item of all) if (test(item)) yield item;
  });
}

/** The first `count`, which must be at least one. */
export function take<T>(items: Iterable<T>, count: number): T[] {
  const first: T[] = [];
  for (const item of items) if (first.push(item) >= count) break;
  return first;
}

export function some<T>(items: Iterable<T>, test: (item: T) => boolean): boolean {
  for (const item of items) if (test(item)) return true;
  return false;
}

export function size(items: Iterable<unknown>): number {
  let count = 0;
  for (const _ of items) count++;
  return count;
}
