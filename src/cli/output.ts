import { once } from "node:events";

const write = process.stdout.write.bind(process.stdout);
let printed = false;

/** Sends whatever other code writes to standard output, such as a user's module, to standard error. */
export function reserveOutput(): void {
  process.stdout.write = process.stderr.write.bind(process.stderr);
}

export async function flushOutput(): Promise<void> {
  await new Promise((done) => write("", done));
  await new Promise((done) => process.stderr.write("", done));
}

/** Results go to standard output. */
export function print(text: string): void {
  printed = true;
  write(`${text}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

/** For `--json`: the one document of a command that ended without a result. */
export function printJsonError(message: string): void {
  if (!printed) printJson({ error: message });
}

export async function printStream(chunks: AsyncIterable<string | Uint8Array>): Promise<void> {
  printed = true;
  for await (const chunk of chunks) if (!write(chunk)) await once(process.stdout, "drain");
}

/** Everything else goes to standard error, so that `--json` leaves one document on standard output. */
export function tell(text: string): void {
  process.stderr.write(`${process.stderr.isTTY ? "\r\x1b[K" : ""}${text}\n`);
}
