import { constants, copyFile, mkdir } from "node:fs/promises";
import { join } from "node:path";
import { InputError, messageOf } from "../../core/errors.ts";
import { packagePath } from "../../core/package.ts";

const FILES = ["answerkey.yaml", "questions.csv", ".env.example", ".gitignore"];

/** Writes the starter project. A file that is there already is kept as it is. */
export async function initProject(folder: string): Promise<{ written: string[]; kept: string[] }> {
  const written: string[] = [];
  const kept: string[] = [];
  for (const name of FILES) {
    const path = join(folder, name);
    // npm leaves a .gitignore out of a package, so the originals have no dot.
    const original = packagePath(`examples/starter/${name.replace(/^\./, "")}`);
    try {
      await mkdir(folder, { recursive: true });
      await copyFile(original, path, constants.COPYFILE_EXCL);
      written.push(path);
    } catch (error) {
      const { code, syscall } = error as NodeJS.ErrnoException;
      if (code === "EEXIST" && syscall === "copyfile") kept.push(path);
      else throw new InputError(`Cannot write ${path}: ${messageOf(error)}. Name a folder that you can write to.`);
    }
  }
  return { written, kept };
}
