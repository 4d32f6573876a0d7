import { defineConfig } from "vite";

export default defineConfig({
  // Whatever NODE_ENV says, as under a test runner, React's production build is what ships.
  define: { "process.env.NODE_ENV": '"production"' },
  oxc: { jsx: { development: false } },
  logLevel: "warn",
  build: {
    outDir: "../dist/ui",
    emptyOutDir: true,
    // The first versions with `light-dark()`, which carries both themes.
    target: ["chrome123", "firefox120", "safari17.5"],
    modulePreload: false,
    reportCompressedSize: false,
    license: { fileName: "LICENSES.md" },
    // One script and one style sheet under fixed names, so that the HTML report can inline them.
    rolldownOptions: { output: { entryFileNames: "app.js", assetFileNames: "app[extname]" } },
  },
});
