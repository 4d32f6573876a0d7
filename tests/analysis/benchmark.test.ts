import { describe, expect, it } from "vitest";
import { benchmark, type Observation } from "../../src/analysis/benchmark.ts";
import { calibrate } from "../../src/analysis/calibration.ts";
import { seededRandom } from "../../src/stats/random.ts";

/** Accepted answers score `gap` more than rejected ones, with noise of ±0.15 around `centre`. They pass from 0.5. */
function observations(count: number, centre: number, gap: number, seed = 1): Observation[] {
  const random = seededRandom(seed);
  return Array.from({ length: count }, (_, i) => {
    const label = i % 2 === 0;
    const score = centre + (label ? gap : -gap) / 2 + 0.3 * (random() - 0.5);
    return { dataset: i % 4 < 2 ? "a" : "b", question: `q${i}`, label, score, passed: score >= 0.5 };
  });
}

const pooled = (rows: Observation[]) => benchmark([{ method: "m", observations: rows }]).rows.at(-1)!;

describe("benchmark", () => {
  it("gives a row for each dataset and one for the pool", () => {
    const { rows } = benchmark([{ method: "m", observations: observations(40, 0.5, 0.4) }]);
    expect(rows.map(({ dataset, answers, auc }) => [dataset, answers, auc])).toEqual([
      ["a", 20, 1],
      ["b", 20, 1],
      ["all", 40, 1],
    ]);
  });

  it("counts failures apart, never as zero", () => {
    const rows = observations(40, 0.5, 0.4).map((row, i) => (i < 10 ? { ...row, score: null } : { ...row, usd: 2 }));
    expect(pooled(rows)).toMatchObject({ answers: 30, failures: 10, auc: 1, usdPerAnswer: 2, secondsPerAnswer: null });
    expect(pooled(rows.slice(0, 10))).toMatchObject({ answers: 0, auc: null, intervals: { auc: null } });
  });

  it("gives no interval from a handful of questions, however many answers they have", () => {
    const about = (questions: number) =>
      pooled(observations(40, 0.5, 0.1).map((row, i) => ({ ...row, question: `q${i % questions}` })));
    expect([about(1).intervals.auc, about(9).intervals.auc]).toEqual([null, null]);
    expect(about(11).intervals.auc).toHaveLength(2);
  });

  it("holds a judge to its own verdicts, and gives a bare score a threshold", () => {
    const lenient = observations(40, 0.9, 0.4);
    expect(pooled(lenient)).toMatchObject({ balancedAccuracy: 0.5, accuracyError: 0.5 });
    expect(pooled(lenient.map((row) => ({ ...row, passed: undefined }))).balancedAccuracy).toBe(1);
  });

  it("does not flatter a useless score by fitting its threshold", () => {
    const accuracies = Array.from({ length: 20 }, (_, seed) => {
      const noise = observations(40, 0.5, 0, seed).map((row) => ({ ...row, dataset: "a", passed: undefined }));
      return pooled(noise).balancedAccuracy!;
    });
    expect(accuracies.reduce((a, b) => a + b) / 20).toBeLessThan(0.54);
  });
});

describe("calibrate", () => {
  it("moves a threshold that is in the wrong place", () => {
    const result = calibrate(observations(100, 0.75, 0.25));
    expect(result).toMatchObject({ status: "calibrated", threshold: expect.closeTo(0.75, 1) });
    expect(result).toMatchObject({
      before: { balancedAccuracy: expect.closeTo(0.52, 1) },
      gain: expect.closeTo(0.4, 0),
    });
  });

  it("declines too few labels, too few of one kind, or too few questions", () => {
    const rows = observations(100, 0.75, 0.25);
    const few = [
      rows.slice(0, 29),
      rows.filter(({ label }, i) => label || i < 18),
      rows.map((row, i) => ({ ...row, question: `q${i % 5}` })),
    ];
    expect(few.map((some) => calibrate(some).status)).toEqual(Array(3).fill("too-few-labels"));
  });

  it("seldom takes noise for a gain", () => {
    const statuses = Array.from({ length: 40 }, (_, seed) => calibrate(observations(60, 0.5, 0.1, seed)).status);
    expect(statuses.filter((status) => status === "no-gain").length).toBeGreaterThanOrEqual(38);
  });
});
