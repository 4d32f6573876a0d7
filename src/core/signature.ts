import { createHash } from "node:crypto";
import { isRecord, type JsonObject } from "./json.ts";

/** Everything that affects a grader's or scorer's numbers. Numbers compare only under equal signatures. */
export interface Signature {
  readonly name: string;
  /** Changes whenever the same input could give another number. */
  readonly version: string;
  readonly model?: string;
  readonly options?: JsonObject;
}

/** A stable hash of a JSON value, whatever the order of its keys. */
export function fingerprint(value: unknown): string {
  const text = JSON.stringify(value, (_key, inner: unknown) =>
    isRecord(inner) ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1))) : inner,
  );
  return createHash("sha256").update(text).digest("hex");
}

export function sameSignature(a: Signature, b: Signature): boolean {
  return fingerprint(a) === fingerprint(b);
}

export function describeSignature({ name, version, model, options = {} }: Signature): string {
  const settings = Object.entries(options).map(([key, value]) => `${key}=${JSON.stringify(value)}`);
  return [`${name} v${version}`, ...(model ? [model] : []), ...settings].join(" ");
}
