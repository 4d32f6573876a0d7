import type { Dataset, OpenDataset } from "../core/case.ts";
import { inMemory } from "../datasets/read.ts";
import { openDatasetFile } from "./dataset-file.ts";
import type { Project } from "./project.ts";

/** The dataset at `path`, else the one that the settings name. */
export async function chooseDataset(project: Project, path?: string): Promise<OpenDataset> {
  const { dataset, notes } = await openDatasetFile(project, path);
  for (const note of notes) project.notify(note);
  return dataset;
}

export async function loadDataset(project: Project, path?: string): Promise<Dataset> {
  return inMemory(await chooseDataset(project, path));
}
