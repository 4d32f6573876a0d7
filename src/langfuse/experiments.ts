import * as z from "zod";
import type { Run } from "../core/run.ts";
import { fingerprint } from "../core/signature.ts";
import type { Langfuse } from "./client.ts";
import type { RemoteDataset } from "./datasets.ts";
import { experimentMetadata, type Trace } from "./events.ts";
import { type Courier, sendOnce } from "./once.ts";

/** What differs between the generations of Langfuse. */
export interface Dialect {
  /** The name that the experiment goes by. */
  readonly name: string;
  /** Makes the trace a member of the experiment, and gives the experiment's id. */
  enrol(trace: Trace): Promise<string>;
  /** Traces that are there although this store has no record of sending them to this address. */
  readonly unrecorded: ReadonlySet<string>;
  hasTrace(traceId: string): Promise<boolean>;
  path(experimentId: string): string;
}

const tracesShape = z.object({
  data: z.array(z.object({ traceId: z.string().nullish() })),
  meta: z.object({ cursor: z.string().nullish() }).optional(),
});

const datasetRunShape = z.object({
  id: z.string(),
  metadata: z.object({ answerkey_run: z.string() }).optional().catch(undefined),
  datasetRunItems: z.array(z.object({ traceId: z.string() })),
});

/**
 * The version number does not tell how a server stores experiments, and one that has retired run items still answers
 * 200 to them. The experiments API does tell: it answers 404 wherever run items are needed.
 */
export async function chooseDialect(
  langfuse: Langfuse,
  courier: Courier,
  dataset: RemoteDataset,
  run: Run,
): Promise<Dialect> {
  // From the run's id, since the id that Langfuse derives from a name would merge two runs of that name.
  const experimentId = fingerprint([run.id, dataset.id]).slice(0, 16);
  const since = { fromStartTime: new Date(Date.parse(run.createdAt) - 60_000).toISOString() };
  if (!(await langfuse.find("/experiments", { ...since, limit: 1 }, z.unknown()))) {
    return runItemDialect(langfuse, courier, dataset, run);
  }
  async function members(): Promise<Set<string>> {
    const traceIds = new Set<string>();
    let cursor: string | undefined;
    do {
      const page = await langfuse.find(
        "/experiment-items",
        { ...since, experimentId, limit: 100, cursor },
        tracesShape,
      );
      for (const { traceId } of page?.data ?? []) traceIds.add(traceId ?? "");
      cursor = page?.meta?.cursor ?? undefined;
    } while (cursor);
    return traceIds;
  }
  return {
    name: run.name,
    enrol: async () => experimentId,
    unrecorded: (await courier.ledger.isEmpty()) ? await members() : new Set(),
    async hasTrace(traceId) {
      // Observations show within seconds, where experiment items can lag by ten minutes.
      const page = await langfuse.find("/v2/observations", { ...since, traceId }, tracesShape);
      return page ? page.data.some((each) => each.traceId === traceId) : (await members()).has(traceId);
    },
    path: (id) => `experiments/results?baseline=${id}`,
  };
}

/** Self-hosted v3, where a run item ties each trace to a dataset run, and a run's name is its identity. */
async function runItemDialect(
  langfuse: Langfuse,
  courier: Courier,
  dataset: RemoteDataset,
  run: Run,
): Promise<Dialect> {
  const read = (name: string): Promise<z.infer<typeof datasetRunShape> | undefined> =>
    langfuse.find(
      `/datasets/${encodeURIComponent(dataset.name)}/runs/${encodeURIComponent(name)}`,
      {},
      datasetRunShape,
    );
  const namesake = await read(run.name);
  const member = namesake?.datasetRunItems[0]?.traceId;
  const ours = namesake?.metadata?.answerkey_run === run.id || (await courier.ledger.read([`run item ${member}`]))[0];
  const name = !namesake || ours ? run.name : `${run.name} (${run.id})`;
  const existing = name === run.name ? namesake : await read(name);
  const enrolled = new Set(existing?.datasetRunItems.map((item) => item.traceId));
  return {
    name,
    async enrol({ traceId, observationId, itemId }) {
      if (existing && enrolled.has(traceId)) return existing.id;
      const body = { runName: name, metadata: experimentMetadata(run), datasetItemId: itemId, traceId, observationId };
      const reply = z.object({ datasetRunId: z.string() });
      const channel = {
        send: async () => (await langfuse.post("/dataset-run-items", body, reply, { repeatable: false })).datasetRunId,
        async lookUp(): Promise<string | undefined> {
          const now = await read(name);
          return now?.datasetRunItems.some((item) => item.traceId === traceId) ? now.id : undefined;
        },
      };
      return sendOnce(courier, channel, [`run item ${traceId}`]);
    },
    // These servers merge spans that have the same id.
    unrecorded: new Set(),
    hasTrace: async (traceId) => (await langfuse.find(`/traces/${traceId}`, {}, z.unknown())) !== undefined,
    path: (id) => `datasets/${dataset.id}/runs/${id}`,
  };
}
