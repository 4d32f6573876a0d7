// The thread in which a user's scorer runs. See user-function.ts.
import { inspect } from "node:util";
import { parentPort, workerData } from "node:worker_threads";
import { messageOf } from "../core/errors.ts";
import { isRecord } from "../core/json.ts";
import type { Outcome } from "../core/outcome.ts";
import type { ScoreValue } from "../core/scorer.ts";
import { openModule } from "../core/user-module.ts";

export interface UserValue {
  readonly value: ScoreValue;
  readonly comment?: string;
}

/** The thread's first message. Each later one is the `Outcome<UserValue>` of a call. */
export interface Loaded {
  readonly hash: string;
  readonly name?: string;
  readonly timeoutSeconds?: number;
}

function outcomeOf(returned: unknown): Outcome<UserValue> {
  const fields = isRecord(returned) ? returned : { value: returned };
  const value = "value" in fields ? fields.value : fields.score;
  const comment = typeof fields.comment === "string" ? fields.comment : undefined;
  if (value === null) return { status: "skipped", reason: comment ?? "It returned null." };
  const isNumber = typeof value === "number" && Number.isFinite(value);
  if (isNumber || typeof value === "boolean" || (typeof value === "string" && value !== "")) {
    return { status: "scored", value: { value, comment } };
  }
  const shown = inspect(returned, { breakLength: Number.POSITIVE_INFINITY }).slice(0, 100);
  const remedy = "Return a finite number, a boolean or a category, bare or as { value, comment }.";
  return { status: "failed", error: `It returned ${shown}. ${remedy}` };
}

const { exports, hash } = await openModule(workerData);
const functions = Object.values(exports).filter((each) => typeof each === "function");
const score = exports.default ?? (functions.length === 1 ? functions[0] : undefined);
if (typeof score !== "function") throw new Error(`${workerData} must export one function, as its default export.`);

const { name, timeoutSeconds } = exports;
parentPort?.postMessage({
  hash,
  name: typeof name === "string" && name !== "" ? name : undefined,
  timeoutSeconds: typeof timeoutSeconds === "number" && timeoutSeconds > 0 ? timeoutSeconds : undefined,
} satisfies Loaded);

parentPort?.on("message", async (input: unknown) => {
  try {
    parentPort?.postMessage(outcomeOf(await score(input)));
  } catch (error) {
    parentPort?.postMessage({ status: "failed", error: messageOf(error) } satisfies Outcome<UserValue>);
  }
});
