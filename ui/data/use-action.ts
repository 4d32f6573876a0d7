import { useRef, useState } from "react";
import { messageOf } from "../../src/core/errors.ts";

interface Action {
  readonly busy: boolean;
  readonly error?: string;
  readonly run: (work: () => Promise<unknown>) => void;
}

/** Does what the user asked for, in the order asked, and keeps the cause when it fails. */
export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, "run">>({ busy: false });
  const last = useRef(Promise.resolve());
  const run: Action["run"] = (work) => {
    setState({ busy: true });
    last.current = last.current.then(work).then(
      () => setState({ busy: false }),
      (error: unknown) => setState({ busy: false, error: messageOf(error) }),
    );
  };
  return { ...state, run };
}
