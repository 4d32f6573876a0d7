import { spawn } from "node:child_process";
import { fileURLToPath } from "node:url";

export const BIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

// The developer's own keys and addresses must not reach a test.
const PRIVATE = /^(OPENAI|OPENWEBUI|LANGFUSE|CHAT_API|ANSWERKEY_(?!CACHE))/;
export const cleanEnv = Object.fromEntries(Object.entries(process.env).filter(([name]) => !PRIVATE.test(name)));

export interface Finished {
  status: number | null;
  stdout: string;
  stderr: string;
  /** Standard output, parsed. */
  readonly json: any;
}

/** Starts the built command line in `cwd`. */
export function start(args: string[], cwd: string, env: Record<string, string> = {}) {
  const child = spawn(process.execPath, [BIN, ...args], { cwd, env: { ...cleanEnv, ...env } });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  }
  const finished = new Promise<Finished>((resolve) =>
    child.on("close", (status) =>
      resolve({
        ...output,
        status,
        get json() {
          return JSON.parse(output.stdout);
        },
      }),
    ),
  );
  return { child, output, finished };
}

export const answerkey = (...args: Parameters<typeof start>) => start(...args).finished;
