import PQueue from "p-queue";
import * as z from "zod";
import type { Case, Dataset } from "../core/case.ts";
import { InputError } from "../core/errors.ts";
import { isRecord, type JsonObject } from "../core/json.ts";
import type { Progress } from "../core/progress.ts";
import { counted } from "../text/figures.ts";
import { isRejection, type Langfuse, readPages } from "./client.ts";
import { casesOf, conflicts, ITEM_ID, type Item, isCurrent, itemBody, itemShape, pairItems } from "./items.ts";

/** The key in a dataset's metadata that names the Langfuse dataset it was read from. */
const DATASET_ID = "langfuse_dataset_id";
const WRITES_AT_ONCE = 4;

const datasetShape = z.object({
  id: z.string(),
  name: z.string(),
  description: z.string().nullish(),
  metadata: z.unknown().optional(),
  updatedAt: z.string().optional(),
});
export type RemoteDataset = z.infer<typeof datasetShape>;

/** Something that Langfuse would not take. */
export interface Rejection {
  readonly what: string;
  readonly reason: string;
}

export type OnProgress = (progress: Progress) => void;

export function listDatasets(langfuse: Langfuse): Promise<RemoteDataset[]> {
  return readPages(langfuse, "/v2/datasets", {}, datasetShape);
}

function findDataset(langfuse: Langfuse, name: string): Promise<RemoteDataset | undefined> {
  return langfuse.find(`/v2/datasets/${encodeURIComponent(name)}`, {}, datasetShape);
}

function readItems(langfuse: Langfuse, datasetName: string): Promise<Item[]> {
  return readPages(langfuse, "/dataset-items", { datasetName }, itemShape);
}

async function saveDataset(langfuse: Langfuse, about: Omit<Dataset, "cases">): Promise<RemoteDataset> {
  const { name, description, metadata } = about;
  const body = { name, description, metadata: metadata && { ...metadata, [DATASET_ID]: undefined } };
  return langfuse.post("/v2/datasets", body, datasetShape).catch((error: unknown) => {
    if (!isRejection(error)) throw error;
    throw new InputError(`Cannot create the dataset "${name}": ${error.message}. Check its name and the address.`);
  });
}

/** Every active item of a dataset, as cases. */
export async function fetchDataset(langfuse: Langfuse, name: string): Promise<Dataset> {
  const remote = await findDataset(langfuse, name);
  if (!remote) {
    throw new InputError(`There is no dataset "${name}" at ${langfuse.base}. See: answerkey dataset list --langfuse`);
  }
  const origin = `Langfuse dataset "${name}"`;
  const cases = casesOf(await readItems(langfuse, name), origin);
  if (cases.length === 0) throw new InputError(`${origin} has no active items. Load some with: answerkey dataset load`);
  const metadata = { ...(isRecord(remote.metadata) && (remote.metadata as JsonObject)), [DATASET_ID]: remote.id };
  return { name, description: remote.description ?? undefined, metadata, cases };
}

export interface Upload {
  readonly written: number;
  readonly archived: number;
  readonly rejected: readonly Rejection[];
}

/** Makes Langfuse's dataset equal to this one. Only what differs is written, so a repeat finishes a broken load. */
export async function uploadDataset(
  langfuse: Langfuse,
  dataset: Dataset,
  overwrite: boolean,
  onProgress: OnProgress,
): Promise<Upload> {
  const existing = await findDataset(langfuse, dataset.name);
  const items = existing ? await readItems(langfuse, dataset.name) : [];
  const { id } = existing ?? (await saveDataset(langfuse, dataset));
  const pairs = pairItems(id, dataset.cases, items);
  const kept = new Set(pairs.map((pair) => pair.id));
  const dropped = items.filter((item) => !kept.has(item.id));
  const replaced = pairs.filter(conflicts).length;
  if (!overwrite && replaced + dropped.length > 0) {
    throw new InputError(
      `Langfuse already has a dataset "${dataset.name}". Loading would change ${counted(replaced, "item")} and archive ${dropped.length}. Add --overwrite, or choose another --name.`,
    );
  }
  if (existing && (overwrite || !existing.description)) await saveDataset(langfuse, dataset);
  const writes = pairs
    .filter((pair) => !isCurrent(pair))
    .map((pair) => {
      const { id, answer, label } = pair.case;
      // Only an explicit status revives an archived item.
      return { what: `Case ${id}`, body: { ...itemBody(pair, { answer, label }), status: "ACTIVE" } };
    });
  // Deleting an item would take its results in earlier runs with it.
  const archives = dropped.map(({ id }) => ({ what: `Archiving item ${id}`, body: { id, status: "ARCHIVED" } }));
  const unwritten = await writeItems(langfuse, dataset.name, writes, onProgress);
  const unarchived = await writeItems(langfuse, dataset.name, archives, onProgress);
  return {
    written: writes.length - unwritten.size,
    archived: archives.length - unarchived.size,
    rejected: [...unwritten.values(), ...unarchived.values()],
  };
}

export interface RunItems {
  readonly dataset: RemoteDataset;
  /** For each case, its item's id or the reason why it has none. */
  readonly items: readonly (string | Rejection)[];
}

/**
 * The items that a run's cases stand for. Publishing never edits an item, and adds items only to a dataset that
 * publishing made: any other is somebody's golden set.
 */
export async function itemsForRun(
  langfuse: Langfuse,
  about: Omit<Dataset, "cases">,
  cases: readonly Case[],
  onProgress: OnProgress,
): Promise<RunItems> {
  const dataset = (await findDataset(langfuse, about.name)) ?? (await saveDataset(langfuse, about));
  if (about.metadata?.[DATASET_ID] === dataset.id) {
    return { dataset, items: cases.map(({ metadata }) => String(metadata[ITEM_ID])) };
  }
  const active = await readItems(langfuse, dataset.name);
  const pairs = pairItems(dataset.id, cases, active);
  const missing = pairs.filter((pair) => !pair.item);
  if (active.every((item) => item.mark?.pushed)) {
    const writes = missing.map((pair) => ({ what: `Case ${pair.case.id}`, body: itemBody(pair, { pushed: true }) }));
    const rejected = await writeItems(langfuse, dataset.name, writes, onProgress);
    return { dataset, items: pairs.map(({ id }) => rejected.get(id) ?? id) };
  }
  for (const pair of missing) {
    const archived = await langfuse.find(`/dataset-items/${pair.id}`, {}, itemShape);
    if (archived) continue;
    throw new InputError(
      `The Langfuse dataset "${dataset.name}" does not have the question of case ${pair.case.id}. Load the run's dataset with "dataset load --langfuse", or publish to a new one with "push --dataset NAME".`,
    );
  }
  return { dataset, items: pairs.map(({ id }) => id) };
}

/** Gives the rejections by item id. */
async function writeItems(
  langfuse: Langfuse,
  datasetName: string,
  writes: readonly { readonly what: string; readonly body: JsonObject }[],
  onProgress: OnProgress,
): Promise<Map<unknown, Rejection>> {
  const rejected = new Map<unknown, Rejection>();
  const queue = new PQueue({ concurrency: WRITES_AT_ONCE });
  let done = 0;
  const tasks = writes.map(({ what, body }) => async (): Promise<void> => {
    await langfuse.post("/dataset-items", { datasetName, ...body }, z.unknown()).catch((error: unknown) => {
      if (!isRejection(error)) throw error;
      rejected.set(body.id, { what, reason: error.message });
    });
    onProgress({ label: "Langfuse items", done: ++done, total: writes.length });
  });
  await queue.addAll(tasks).finally(() => queue.clear());
  return rejected;
}
