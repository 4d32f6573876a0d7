import { type Gate, passRateGate } from "../../analysis/gate.ts";
import { InputError } from "../../core/errors.ts";
import type { Report } from "../../core/run.ts";
import type { Conclusions } from "../../reports/format.ts";
import type { Database } from "../../store/database.ts";
import type { Project } from "../project.ts";
import { compareSides, openSide, storedSide } from "./compare.ts";

/** A baseline that cannot be compared is `refused`: it fails its gate, but the run is still shown and written. */
export async function applyGates(
  { settings, explicit }: Project,
  database: Database,
  { run, summary }: Report,
): Promise<Conclusions & { readonly gates: readonly Gate[]; readonly refused?: true }> {
  const gates = settings.minPassRate === undefined ? [] : [passRateGate(summary, settings.minPassRate)];
  // Regrading is how an outdated baseline gets replaced, so the standing one does not apply to it.
  const { baseline } = run.regradedFrom ? explicit : settings;
  if (baseline === undefined) return { gates };
  try {
    const comparison = await compareSides(await openSide(database, baseline, run), storedSide(database, run));
    const passed = comparison.complete && comparison.verdict !== "regression";
    return { gates: [...gates, { name: "baseline", passed, message: comparison.conclusion }], comparison };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { gates: [...gates, { name: "baseline", passed: false, message: error.message }], refused: true };
  }
}
