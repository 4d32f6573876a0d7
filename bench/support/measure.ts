import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { packagePath } from "../../src/core/package.ts";

export interface Cost {
  readonly seconds: number;
  /** Peak resident memory. */
  readonly mebibytes: number;
}

export const ANSWERKEY: readonly string[] = [process.execPath, packagePath("dist/cli/main.js")];

/** A folder that is removed when the benchmark ends. */
export function scratch(): string {
  const folder = mkdtempSync(join(tmpdir(), "answerkey-bench-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Times a whole process under GNU `time`. Throws unless it ends with one of `statuses`. */
export async function measure(
  command: readonly string[],
  cwd: string,
  { env = {}, statuses = [0] }: { env?: NodeJS.ProcessEnv; statuses?: readonly number[] } = {},
): Promise<Cost> {
  const record = join(cwd, ".peak");
  const started = performance.now();
  const child = spawn("time", ["-q", "-f", "%M", "-o", record, ...command], {
    cwd,
    env: { ...process.env, ...env },
    stdio: ["ignore", "ignore", "pipe"],
  });
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, "close")]);
  const seconds = (performance.now() - started) / 1000;
  if (!statuses.includes(status)) throw new Error(`${command.join(" ")} ended with ${status}:\n${stderr.slice(-2000)}`);
  return { seconds, mebibytes: Number(readFileSync(record, "utf8")) / 1024 };
}

/** The processor time, of all this process's threads, that `work` takes. */
export async function cpuSeconds(work: () => unknown): Promise<number> {
  const start = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

/** The middle one, by time, of several measurements. */
export async function medianOf(times: number, once: () => Promise<Cost>): Promise<Cost> {
  const costs: Cost[] = [];
  while (costs.length < times) costs.push(await once());
  return costs.sort((a, b) => a.seconds - b.seconds)[times >> 1] as Cost;
}

export function shown({ seconds, mebibytes }: Cost): string {
  return `${seconds.toFixed(seconds < 1 ? 3 : seconds < 10 ? 2 : 1)} s, ${Math.round(mebibytes)} MiB`;
}

/** Starts a Markdown table. */
export function heading(...cells: readonly string[]): void {
  console.log();
  row(...cells);
  row(...cells.map(() => "---"));
}

/** Whether the command line asks for this part. With none named, all are wanted. */
export function wanted(part: string): boolean {
  return process.argv.length < 3 || process.argv.includes(part);
}

/** Prints one row of a Markdown table. */
export function row(...cells: readonly (string | number)[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}
