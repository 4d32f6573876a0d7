import { extname } from "node:path";
import { InputError, messageOf } from "../core/errors.ts";
import { checkReplaceable, writeWhole } from "./write.ts";

interface Document<T> {
  render(value: T): string;
  /** Found near the start of every such file, which tells it from a user's own. */
  readonly mark: string;
}

/** By extension, the forms of a result that is small enough to render in one piece. */
export type Documents<T> = Readonly<Record<string, Document<T>>>;

export function jsonDocument<T extends object>(kind: string): Document<T> {
  return {
    render: (value) => `${JSON.stringify({ kind, ...value }, null, 2)}\n`,
    mark: `"kind": ${JSON.stringify(kind)}`,
  };
}

/**
 * Checks the paths before any work is done, and gives the function that writes them afterwards.
 * That says whether it could and never throws, so that a full disk cannot cost the exit status.
 */
export async function planDocuments<T>(
  documents: Documents<T>,
  { out = [], force }: { readonly out?: readonly string[]; readonly force?: boolean },
  notify: (message: string) => void,
): Promise<(value: T) => Promise<boolean>> {
  const planned = await Promise.all(
    [...new Set(out)].map(async (path) => {
      const document = documents[extname(path).toLowerCase()];
      if (!document) throw new InputError(`${path}: the name must end in ${Object.keys(documents).join(", ")}.`);
      await checkReplaceable(path, (head) => head.includes(document.mark), force);
      return { path, document };
    }),
  );
  return async (value) => {
    const writes = planned.map(({ path, document }) => writeWhole(path, [document.render(value)]).then(() => path));
    const outcomes = await Promise.allSettled(writes);
    for (const one of outcomes)
      notify(one.status === "fulfilled" ? `Wrote ${one.value}` : `Error: ${messageOf(one.reason)}`);
    return outcomes.every(({ status }) => status === "fulfilled");
  };
}
