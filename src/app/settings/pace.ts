import type { Pace } from "../../core/run.ts";
import { DEFAULT_POLICY } from "../../http/client.ts";
import type { Settings } from "./schema.ts";

const DEFAULT_PACE: Pace = { concurrency: 3, waitSeconds: 0, ...DEFAULT_POLICY };

export function planPace(settings: Settings, earlier: Pace = DEFAULT_PACE): Pace {
  return {
    concurrency: settings.concurrency ?? earlier.concurrency,
    timeoutSeconds: settings.timeout ?? earlier.timeoutSeconds,
    maxRetries: settings.maxRetries ?? earlier.maxRetries,
    waitSeconds: settings.waitTime ?? earlier.waitSeconds,
  };
}
