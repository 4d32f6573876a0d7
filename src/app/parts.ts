import type { Target } from "../core/answer.ts";
import type { RunSpec } from "../core/run.ts";
import type { Assessor } from "../engine/assess.ts";
import { createHttpClient } from "../http/client.ts";
import { storeCache } from "../store/cache.ts";
import type { Database } from "../store/database.ts";
import { openTarget } from "../targets/registry.ts";
import { openAssessor, planGrading } from "./assessor.ts";
import type { Project } from "./project.ts";

/** The live parts behind a run's spec. */
export interface Parts {
  readonly target?: Target;
  readonly assessor: Assessor;
  close(): Promise<void>;
}

/** Opens everything that a run needs, so that whatever is missing shows before anything is asked. */
export async function openParts(project: Project, database: Database, spec: RunSpec, given?: Target): Promise<Parts> {
  const http = createHttpClient(spec.pace);
  const opened: { close?(): Promise<void> }[] = [http];
  const close = async (): Promise<void> => {
    await Promise.all(opened.map((part) => part.close?.()));
  };
  try {
    const context = { env: project.env, token: project.settings.apiToken, http };
    const target = given ?? (spec.target && (await openTarget(spec.target, context)));
    if (target) opened.push(target);
    const assessor = await openAssessor(planGrading({}, spec.grading), { project, http, cache: storeCache(database) });
    opened.push(assessor);
    return { target, assessor, close };
  } catch (error) {
    await close();
    throw error;
  }
}
