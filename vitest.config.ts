import { defineConfig } from "vitest/config";

const patience = { testTimeout: 120_000, hookTimeout: 300_000 };

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          ...patience,
          name: "main",
          include: ["tests/**/*.test.ts"],
          exclude: ["tests/browser/**", "tests/services/**"],
        },
      },
      { test: { ...patience, name: "browser", include: ["tests/browser/**/*.test.ts"], fileParallelism: false } },
      { test: { ...patience, name: "services", include: ["tests/services/**/*.test.ts"], fileParallelism: false } },
    ],
  },
});
