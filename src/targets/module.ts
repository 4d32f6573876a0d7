import * as z from "zod";
import type { Answer, Target } from "../core/answer.ts";
import { FatalError, InputError, messageOf } from "../core/errors.ts";
import { within } from "../core/time-limit.ts";
import { openModule } from "../core/user-module.ts";
import { readSources } from "./http-reply.ts";
import { visibleAnswer } from "./visible.ts";

const count = z.number().nonnegative();
const detailed = z.object({
  text: z.string().optional(),
  answer: z.string().optional(),
  reasoning: z.string().optional(),
  sources: z.array(z.unknown()).optional(),
  usage: z.object({ inputTokens: count, outputTokens: count, usd: count.optional() }).optional(),
});

/** What a target module exports by default. `signal` fires at the timeout, and when the run is interrupted. */
export type TargetFunction = (
  question: string,
  context: { readonly id: string; readonly signal: AbortSignal },
) => string | z.input<typeof detailed> | Promise<string | z.input<typeof detailed>>;

export async function openModuleTarget(path: string, timeoutSeconds: number): Promise<Target> {
  const { exports } = await openModule(path);
  const ask = [exports.default, exports.ask].find((value): value is TargetFunction => typeof value === "function");
  if (!ask) {
    throw new InputError(`${path} exports no function. Write: export default async (question) => "the answer".`);
  }
  return functionTarget(ask, timeoutSeconds);
}

export function functionTarget(ask: TargetFunction, seconds: number): Target {
  const late = `The target module timed out after ${seconds} s.`;
  return {
    async ask({ text, caseId: id }, signal): Promise<Answer> {
      const started = performance.now();
      const returned = await within({ seconds, late, signal }, (limit) => ask(text, { id, signal: limit })).catch(
        adopt,
      );
      return { ...readReturned(returned), latencyMs: Math.round(performance.now() - started) };
    },
  };
}

/** The module may have loaded its own copy of this package, whose `FatalError` is another class. */
function adopt(error: unknown): never {
  throw error instanceof Error && error.name === "FatalError" ? new FatalError(messageOf(error)) : error;
}

function readReturned(returned: unknown): Answer {
  if (typeof returned === "string") return visibleAnswer(returned);
  const { text, answer, reasoning, sources, usage } = detailed.safeParse(returned).data ?? {};
  const said = text ?? answer;
  if (said === undefined) {
    throw new Error(
      "The target module must return a string, or { text, sources?, usage?: { inputTokens, outputTokens } }.",
    );
  }
  return { reasoning, ...visibleAnswer(said), sources: sources && readSources(sources), usage };
}
