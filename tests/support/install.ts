import { execFileSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../../src/core/package.ts";
import { cleanEnv } from "./cli.ts";

// What `npm run` passes down from the checkout's .npmrc would hide a failing install.
const env = Object.fromEntries(Object.entries(cleanEnv).filter(([name]) => !name.startsWith("npm_")));

export const callIn = (cwd: string, program: string, args: string[]) =>
  execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] });

/** Packs the checkout and installs it into an empty folder, as a user would. */
export function installPacked(folder: string) {
  callIn(packagePath(""), "npm", ["pack", "--pack-destination", folder]);
  const [tarball] = readdirSync(folder);
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  callIn(folder, "npm", ["install", "--engine-strict", `./${tarball}`]);
}

export function weighInstall(folder: string) {
  return {
    packages: callIn(folder, "npm", ["ls", "--all", "--parseable"]).trim().split("\n").length - 1,
    megabytes: Number.parseInt(callIn(folder, "du", ["-sm", "node_modules"]), 10),
  };
}
