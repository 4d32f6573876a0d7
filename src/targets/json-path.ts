import { isRecord } from "../core/json.ts";
import { Fault } from "../http/failure.ts";

/** Follows a path such as `choices[0].message.content`. `-1` is a list's last item, and an empty path the whole. */
export function valueAt(root: unknown, path: string): unknown {
  return stepsOf(path).reduce((value, key) => {
    if (Array.isArray(value)) return /^-?\d+$/.test(key) ? value.at(Number(key)) : undefined;
    return isRecord(value) && Object.hasOwn(value, key) ? value[key] : undefined;
  }, root);
}

export function stepsOf(path: string): string[] {
  return path.replace(/^\$/, "").match(/[^.[\]]+/g) ?? [];
}

export function noTextAt(path: string, body: string): Fault {
  return new Fault("unfit", `sent no text at "${path}", the target's answer path`, body);
}
