#!/usr/bin/env node
import { CommanderError } from "commander";
import { printJsonError } from "./output.ts";
import { createProgram } from "./program.ts";
import { STATUS } from "./status.ts";

try {
  await createProgram().parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error.exitCode === 0 ? STATUS.ok : STATUS.badInput;
  if (error.exitCode !== 0 && process.argv.includes("--json")) printJsonError(error.message);
}
