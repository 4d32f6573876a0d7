import { modelFolder } from "../../src/models/model-folder.ts";

/**
 * Whether these models are in the cache or could be downloaded, for `describe.skipIf(!(await hasModels(...)))`.
 * In CI a missing model fails the test file, so that nothing is skipped unnoticed.
 */
export async function hasModels(...models: string[]) {
  try {
    for (const model of models) await modelFolder(model);
    return true;
  } catch (error) {
    if (process.env.CI) throw error;
    process.emitWarning(`Skipping tests that need a model. ${(error as Error).message.split("\n")[0]}`);
    return false;
  }
}
