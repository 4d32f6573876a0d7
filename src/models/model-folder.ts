import { existsSync, statSync } from "node:fs";
import { readFile, rm, stat, writeFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { FatalError, InputError, messageOf } from "../core/errors.ts";
import { fingerprint } from "../core/signature.ts";
import { cacheFolder, type ModelAccess, withLock } from "./access.ts";
import { type Architecture, readArchitecture } from "./architecture.ts";

export const WEIGHTS_FILE = "model.safetensors";
/** Written last, so it also marks a download as complete. */
const REVISION_FILE = "revision";
const HUB_NAME = /^((?:\w[\w.-]*\/)?\w[\w.-]*)(?:@(\w[\w.-]*))?$/;

/**
 * The folder that holds a model: `model` itself if it is one, else the cache's copy of the Hugging Face model
 * `owner/name` or `owner/name@revision`, downloaded if need be. A cached model never touches the network.
 */
export async function modelFolder(model: string, access: ModelAccess = {}): Promise<string> {
  if (statSync(model, { throwIfNoEntry: false })?.isDirectory()) return resolve(model);
  const [, name, revision = "main"] = HUB_NAME.exec(model) ?? [];
  if (!name) throw new InputError(`The model "${model}" is neither a folder nor a Hugging Face name like owner/name.`);
  const folder = join(cacheFolder(access), "models", model.replace("/", "--"));
  const isComplete = (): boolean => [REVISION_FILE, WEIGHTS_FILE].every((file) => existsSync(join(folder, file)));
  if (isComplete()) return folder;
  try {
    if (/^(1|true|yes|on)$/i.test((access.env ?? process.env).HF_HUB_OFFLINE ?? "")) {
      throw new Error("it is not in the cache, and HF_HUB_OFFLINE is set");
    }
    await withLock(folder, access.signal, async () => isComplete() || download(name, revision, folder, access));
    return folder;
  } catch (error) {
    access.signal?.throwIfAborted();
    throw error instanceof InputError ? error : unavailable(model, error, access);
  }
}

async function download(model: string, wanted: string, folder: string, access: ModelAccess): Promise<void> {
  const { downloadFile } = await import("./hub.ts");
  const config = { model, revision: wanted, name: "config.json" };
  const revision = await downloadFile(config, join(folder, config.name), access);
  if (!revision) throw new Error("the hub has no such model");
  // Refuse a model that cannot run before fetching its weights.
  await modelArchitecture(folder, model);
  const fetched = async (name: string): Promise<boolean> =>
    (await downloadFile({ model, revision, name }, join(folder, name), access)) !== undefined;
  await rm(join(folder, REVISION_FILE), { force: true });
  await fetched("tokenizer_config.json");
  if (!(await fetched("tokenizer.json")) && !(await fetched("vocab.txt"))) throw lacking(model, "tokenizer.json");
  if (!(await fetched(WEIGHTS_FILE))) throw lacking(model, WEIGHTS_FILE);
  await writeFile(join(folder, REVISION_FILE), revision);
}

function lacking(model: string, file: string): InputError {
  return new InputError(
    `The model ${model} has no ${file}. Save the model and its tokenizer with Transformers' save_pretrained, ` +
      "which writes config.json, model.safetensors and tokenizer.json, and give that folder as the model.",
  );
}

function unavailable(model: string, error: unknown, access: ModelAccess): InputError {
  // The client's own advice is about assistants' keys and addresses.
  const cause = messageOf(error instanceof FatalError ? (error.cause ?? error) : error);
  return new InputError(
    [
      `Cannot get the model ${model}: ${cause}.`,
      "  - Check the name and the connection. HTTPS_PROXY names a proxy, HF_ENDPOINT a mirror; a private model needs HF_TOKEN.",
      `  - Or run "answerkey models pull" on a connected machine, and copy its cache to ${cacheFolder(access)} (ANSWERKEY_CACHE moves it).`,
      "  - Or give a folder that holds the model in place of its name.",
    ].join("\n"),
    { cause: error },
  );
}

/** Changes with the weights, for keying what is derived from them. A download keeps it when the cache is copied. */
export async function weightsStamp(folder: string): Promise<string> {
  const file = await stat(join(folder, WEIGHTS_FILE)).catch(() => Promise.reject(lacking(folder, WEIGHTS_FILE)));
  const revision = await readFile(join(folder, REVISION_FILE), "utf8").catch(() => undefined);
  return fingerprint([file.size, revision ? [basename(folder), revision] : [folder, file.mtimeMs]]).slice(0, 24);
}

export async function modelArchitecture(folder: string, model: string): Promise<Architecture> {
  return readArchitecture(await readModelJson(folder, "config.json"), model);
}

export async function readModelJson(folder: string, file: string): Promise<object> {
  const path = join(folder, file);
  if (!existsSync(path)) throw lacking(folder, file);
  try {
    return JSON.parse(await readFile(path, "utf8"));
  } catch (error) {
    throw new InputError(`Cannot read ${path}: ${messageOf(error)}. Fetch the model again.`);
  }
}
