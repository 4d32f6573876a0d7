import { useCallback, useEffect, useEffectEvent, useState } from "react";
import { messageOf } from "../../src/core/errors.ts";

export interface Loading<T> {
  /** The latest value, which stays while a newer one loads. */
  readonly value?: T;
  readonly error?: string;
  /** Whether `value` belongs to an earlier key. */
  readonly stale: boolean;
  readonly reload: () => void;
}

const POLL_MS = 1000;

/** Loads whenever `key` changes, and again and again for as long as the value `isLive`. */
export function useLoad<T>(key: string, load: () => Promise<T>, isLive?: (value: T) => boolean): Loading<T> {
  const [state, setState] = useState<{ key?: string; value?: T; error?: string }>({});
  const [round, setRound] = useState(0);
  const reload = useCallback(() => setRound((previous) => previous + 1), []);
  const fetchValue = useEffectEvent(async () => {
    const value = await load();
    return { value, live: isLive?.(value) };
  });

  useEffect(() => {
    let current = true;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const started = performance.now();
    fetchValue().then(
      ({ value, live }) => {
        if (!current) return;
        setState({ key, value });
        // Watching a large run must leave the processor to the run.
        if (live) timer = setTimeout(reload, Math.max(POLL_MS, 5 * (performance.now() - started)));
      },
      (error: unknown) => current && setState({ key, error: messageOf(error) }),
    );
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [key, round, reload]);

  const stale = state.key !== key;
  return { value: state.value, error: stale ? undefined : state.error, stale, reload };
}
