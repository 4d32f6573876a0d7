import type { Dataset } from "../core/case.ts";
import { readDatasetFile } from "./dataset-file.ts";
import type { Project } from "./project.ts";

/** The dataset at `path`, else the one that the settings name. */
export async function loadDataset(project: Project, path?: string): Promise<Dataset> {
  const { dataset, notes } = await readDatasetFile(project, path);
  for (const note of notes) project.notify(note);
  return dataset;
}
