// onnxruntime-node's install script fetches CUDA files from outside npm, and fails where it cannot. So it is a dev
// dependency here, and the package ships its own copy of the CPU runtime, which Node finds in dist/node_modules.
import { constants, cpSync } from "node:fs";
import { basename, join } from "node:path";

const PARTS = {
  "onnxruntime-node": ["package.json", "dist", "bin"],
  "onnxruntime-common": ["package.json", "dist/cjs"],
};
// The GPU libraries are loaded on demand only, and macOS gets the same library under two names.
const UNUSED = /DirectML|dxcompiler|dxil|providers_|\d+\.\d+\.\d+\.dylib$|\.map$|\.d\.ts$/;

export function bundleOnnxRuntime() {
  const options = { recursive: true, mode: constants.COPYFILE_FICLONE, filter: (path) => !UNUSED.test(basename(path)) };
  for (const [name, parts] of Object.entries(PARTS)) {
    const target = join("dist/node_modules", name);
    for (const part of parts) cpSync(join("node_modules", name, part), join(target, part), options);
    cpSync("scripts/onnxruntime.LICENSE", join(target, "LICENSE"));
  }
}
