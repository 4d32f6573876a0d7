export type Env = Readonly<Record<string, string | undefined>>;

/** The first of these variables that is set and not blank. */
export function firstSet(env: Env, names: readonly string[]): string | undefined {
  return names.find((name) => env[name]?.trim());
}

/** Its value, without the space around it. */
export function readVariable(env: Env, ...names: readonly string[]): string | undefined {
  return env[firstSet(env, names) ?? ""]?.trim();
}
