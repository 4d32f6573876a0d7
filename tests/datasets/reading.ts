import { join } from "node:path";
import { expect } from "vitest";
import { InputError } from "../../src/core/errors.ts";
import type { DatasetOptions } from "../../src/datasets/options.ts";
import { readDataset } from "../../src/datasets/read.ts";
import { tempFolder } from "../support/folder.ts";

type Content = string | Uint8Array | object;

export const read = (name: string, content: Content, options?: DatasetOptions) =>
  readDataset(join(tempFolder({ [name]: content }), name), options);

export const cases = async (...args: Parameters<typeof read>) => (await read(...args)).dataset.cases;

/** The message of the input error that reading ends in. */
export async function refusal(reading: Promise<unknown>) {
  const error = await reading.catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  return (error as InputError).message;
}
