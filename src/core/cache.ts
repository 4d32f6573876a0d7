/** Keeps valid grading work between runs. A key is a fingerprint of everything that affects its value. */
export interface Cache {
  get(key: string): Promise<string | undefined>;
  set(key: string, value: string): Promise<void>;
}
