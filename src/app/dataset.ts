import type { Dataset } from "../core/case.ts";
import { InputError } from "../core/errors.ts";
import { readDataset } from "../datasets/read.ts";
import type { Project } from "./project.ts";

/** The dataset at `path`, else the one that the settings name. */
export async function loadDataset({ settings, notify }: Project, path = settings.dataset): Promise<Dataset> {
  if (path === undefined) {
    throw new InputError("Name a dataset: answerkey run FILE. To start from an example: answerkey init");
  }
  const { dataset, notes } = await readDataset(path, settings);
  for (const note of notes) notify(note);
  return dataset;
}
