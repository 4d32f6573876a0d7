import { parseAllDocuments, visit } from "yaml";
import { InputError, messageOf } from "../../core/errors.ts";
import type { Json } from "../../core/json.ts";
import { LIMITS } from "../limits.ts";
import type { Table } from "../table.ts";
import { documentTable, tooDeep } from "./document.ts";

export function parseYaml(text: string, path: string): Table {
  const refuse = (error: unknown): never => {
    throw new InputError(`${path}: this is not valid YAML. ${messageOf(error)}`);
  };
  const values = parseAllDocuments(text, { merge: true }).map((document): Json => {
    if (document.errors[0]) refuse(document.errors[0]);
    visit(document, {
      Scalar(_key, node, parents) {
        if (parents.length > 2 * LIMITS.nesting) throw tooDeep(path);
        // Version 1.10 and ticket 007 are not the numbers 1.1 and 7.
        if (typeof node.value === "number" && String(node.value) !== node.source) node.value = node.source;
      },
    });
    try {
      return document.toJS();
    } catch (error) {
      return refuse(error);
    }
  });
  return documentTable(values.length === 1 ? (values[0] ?? null) : values, path);
}
