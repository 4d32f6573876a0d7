import { createJiti } from "jiti";

interface Fake {
  /** The variables that lead to it. */
  readonly env: NodeJS.ProcessEnv;
  close(): Promise<void>;
}

/** The tests' fake Langfuse. It expects the end of a test to close it, so here the caller does. */
export async function startLangfuse(): Promise<Fake> {
  const jiti = createJiti(import.meta.url, { virtualModules: { vitest: { onTestFinished(): void {} } } });
  const { fakeLangfuse } = await jiti.import<{ fakeLangfuse(): Promise<Fake> }>("../../tests/support/langfuse.ts");
  return fakeLangfuse();
}
