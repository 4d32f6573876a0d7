import type { Case } from "../core/case.ts";
import { InputError } from "../core/errors.ts";
import type { JsonObject } from "../core/json.ts";
import { caseReader, type FindReferences, RowError } from "./record-case.ts";
import { assignRoles, type Roles } from "./roles.ts";
import { isBlank, type Table, tableOf } from "./table.ts";

const LISTED_FAULTS = 10;

/** Several answers to one question share a `question_id`, so it serves as the id only where it can. */
function withQuestionIds(cases: readonly Case[]): readonly Case[] {
  const ids = cases.map(({ metadata: { question_id: id } }) => (typeof id === "object" ? "" : String(id ?? "").trim()));
  if (ids.some(isBlank) || new Set(ids).size < ids.length) return cases;
  return cases.map((item, index) => ({ ...item, id: ids[index] ?? item.id }));
}

/** pandas writes a column of whole numbers as 1.0, 2.0 and so on once it has held a gap. */
function withWholeIds(cases: readonly Case[]): readonly Case[] {
  if (!cases.every(({ id }) => /^\d+\.0$/.test(id))) return cases;
  return cases.map((item) => ({ ...item, id: item.id.slice(0, -2) }));
}

/** "Billing" and "billing" are one category, under its first spelling. */
function withOneSpelling(cases: readonly Case[]): readonly Case[] {
  const spellings = new Map<string, string>();
  return cases.map((item) => {
    if (item.category === undefined) return item;
    const key = item.category.normalize("NFKC").toLowerCase().replace(/\.$/, "");
    const category = spellings.get(key) ?? item.category;
    spellings.set(key, category);
    return category === item.category ? item : { ...item, category };
  });
}

/** Every row as a case, or one error that lists the faulty rows. `origin` names the file. */
export function tableCases(
  table: Table,
  roles: Roles,
  origin: string,
  findReferences?: FindReferences,
): readonly Case[] {
  const read = caseReader(table.columns, roles, findReferences);
  const [cases, faults, places] = [[] as Case[], [] as string[], new Map<string, string>()];
  for (const [index, row] of table.rows.entries()) {
    try {
      const item = read(row, index + 1);
      const earlier = places.get(item.id);
      if (earlier)
        throw new RowError(`duplicate id "${item.id}", also at ${earlier}. Change one, or pass --id-column none.`);
      places.set(item.id, row.place);
      cases.push(item);
    } catch (error) {
      if (!(error instanceof RowError)) throw error;
      if (faults.length === LISTED_FAULTS) throw new InputError([...faults, "There are more after these."].join("\n"));
      faults.push(`${origin}, ${row.place}: ${error.message}`);
    }
  }
  if (faults.length > 0) throw new InputError(faults.join("\n"));
  return withOneSpelling(withWholeIds(roles.id.length > 0 ? cases : withQuestionIds(cases)));
}

/**
 * Cases from records that come from no file, such as Langfuse items, by the rules that files follow. Each needs a
 * question and a reference under one of the usual names. `origin` names the source in errors.
 */
export function casesFromRecords(records: readonly JsonObject[], origin: string): readonly Case[] {
  const table = tableOf(records.map((values, at) => ({ place: `item ${values.id ?? at + 1}`, values })));
  const roles = assignRoles(table.columns, {});
  const missing = (["question", "reference"] as const).find((role) => roles[role].length === 0);
  if (missing && records.length > 0) throw new InputError(`${origin}: no item has a ${missing}. Give each one.`);
  return tableCases(table, roles, origin);
}
