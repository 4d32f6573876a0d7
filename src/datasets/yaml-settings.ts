import { InputError, messageOf } from "../core/errors.ts";
import { isRecord } from "../core/json.ts";
import { readText } from "./text-file.ts";

/** Reads a YAML or JSON file of names and values. */
export async function readYamlSettings(file: string): Promise<Record<string, unknown>> {
  const [text, { parse }] = await Promise.all([readText(file), import("yaml")]);
  let content: unknown;
  try {
    content = parse(text, { logLevel: "error" }) ?? {};
  } catch (error) {
    // The lines after the first quote the file, which may hold a secret.
    throw new InputError(`${file} is not valid YAML: ${messageOf(error).split(/:?\n/)[0]}. Correct that line.`);
  }
  if (!isRecord(content)) throw new InputError(`${file} must hold settings, one "name: value" to a line.`);
  return content;
}
