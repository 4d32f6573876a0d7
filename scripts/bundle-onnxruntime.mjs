// onnxruntime-node's install script fetches CUDA files from outside npm, and fails where it cannot. So it is a dev
// dependency here, and the package ships its own copy of the CPU runtime, which Node finds in dist/node_modules.
import { copyFileSync, linkSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";

const WANTED = /^(package\.json|dist[\\/].*(\.js|package\.json)|bin[\\/].*)$/;
// The GPU libraries are loaded on demand only, and macOS gets the same library under two names.
const UNUSED = /DirectML|dxcompiler|dxil|providers_|libonnxruntime\.\d+\.\d+\.\d+\.dylib|[\\/]esm[\\/]/;

export function bundleOnnxRuntime() {
  for (const name of ["onnxruntime-node", "onnxruntime-common"]) {
    const [source, target] = [join("node_modules", name), join("dist/node_modules", name)];
    for (const file of readdirSync(source, { recursive: true })) {
      if (WANTED.test(file) && !UNUSED.test(file) && statSync(join(source, file)).isFile()) {
        place(join(source, file), join(target, file));
      }
    }
    copyFileSync("scripts/onnxruntime.LICENSE", join(target, "LICENSE"));
  }
}

function place(source, target) {
  mkdirSync(dirname(target), { recursive: true });
  try {
    linkSync(source, target);
  } catch {
    // Hard links are quicker, but do not cross file systems.
    copyFileSync(source, target);
  }
}
