import type { Cache } from "../core/cache.ts";
import { InputError } from "../core/errors.ts";
import type { Grader } from "../core/grade.ts";
import { openGrader } from "../grading/grader.ts";
import type { HttpClient } from "../http/client.ts";
import { modelAccess, type Project } from "./project.ts";
import type { Grading } from "./settings.ts";

export const DEFAULT_JUDGE = "local";

/** What graders and scorers may draw on. */
export interface Services {
  readonly project: Project;
  readonly http: HttpClient;
  readonly cache?: Cache;
}

export async function openJudge({ judge = DEFAULT_JUDGE }: Grading, { project }: Services): Promise<Grader> {
  if (judge === "local" || judge === "rules") return openGrader({ reader: judge, ...modelAccess(project) });
  throw new InputError(`There is no judge "${judge}". Choose local, rules or openai:MODEL.`);
}

/** Whether grading waits on a server, so that the limit on requests applies to it. */
export function usesServer({ judge }: Grading): boolean {
  return judge?.startsWith("openai:") ?? false;
}
