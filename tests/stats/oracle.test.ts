// Expected values are from SciPy (binomtest, permutation_test, ttest_1samp, pearsonr, spearmanr), NumPy and scikit-learn.
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { bootstrap, percentileInterval } from "../../src/stats/bootstrap.ts";
import { balancedAccuracy, confusion, kappa } from "../../src/stats/confusion.ts";
import { mean, quantile } from "../../src/stats/descriptive.ts";
import { meanInterval, rateChangeInterval, signFlipTest } from "../../src/stats/paired.ts";
import { passRateInterval } from "../../src/stats/proportion.ts";
import { seededRandom } from "../../src/stats/random.ts";
import { auc, pearson, rocCurve, scoreLevels, spearman } from "../../src/stats/ranking.ts";

const scores = [0.1, 0.4, 0.35, 0.8, 0.4, 0.4, 0.9, 0.05, 0.8, 0.62, 0.5, 0.35];
const labels = [0, 0, 1, 1, 1, 0, 1, 0, 0, 1, 1, 1];
const rows = scores.map((score, i) => ({ score, passed: score >= 0.5, label: labels[i] === 1 }));
const near = (values: number[], digits = 9) => values.map((value) => expect.closeTo(value, digits));
const times = <T>(count: number, value: T): T[] => Array(count).fill(value);

describe("agreement with labels", () => {
  it("matches SciPy and scikit-learn, ties included", () => {
    const levels = scoreLevels(rows);
    expect([auc(levels), pearson(levels), spearman(levels)]).toEqual(
      near([0.7, 0.4053501616538933, 0.346410161513775]),
    );
    expect([balancedAccuracy(confusion(rows)), kappa(confusion(rows))]).toEqual(near([0.68571428571, 0.35135135135]));
    expect(rocCurve(levels).map((point) => point.falsePositiveRate)).toEqual([0, 0.2, 0.2, 0.2, 0.6, 0.6, 0.8, 1]);
    expect(rocCurve(levels).map((point) => point.truePositiveRate * 7)).toEqual(near([1, 2, 3, 4, 5, 7, 7, 7]));
  });

  it("gives null, never NaN, where a statistic does not exist", () => {
    const accepted = rows.filter(({ label, passed }) => label && passed);
    for (const some of [accepted, []]) {
      const [levels, counts] = [scoreLevels(some), confusion(some)];
      const all = [auc(levels), pearson(levels), spearman(levels), balancedAccuracy(counts), kappa(counts)];
      expect(all).toEqual(times(5, null));
    }
    const flat = scoreLevels(rows.map(({ label }) => ({ label, score: 0.1 })));
    expect([auc(flat), pearson(flat)]).toEqual([0.5, null]);
  });

  it("counts pairs as the definition of AUC does", () => {
    const row = fc.record({ score: fc.integer({ min: -3, max: 3 }), label: fc.boolean() });
    const property = fc.property(fc.array(row), (some) => {
      const duels = some.flatMap((a) =>
        some.flatMap((b) => (a.label && !b.label ? [(Math.sign(a.score - b.score) + 1) / 2] : [])),
      );
      expect(auc(scoreLevels(some))).toBe(mean(duels));
    });
    fc.assert(property, { seed: 1 });
  });
});

it("interpolates quantiles as NumPy does", () => {
  expect([0, 0.25, 0.5, 0.95, 1].map((share) => quantile(scores, share))).toEqual(near([0.05, 0.35, 0.4, 0.845, 0.9]));
  expect([quantile([], 0.5), mean([])]).toEqual([null, null]);
});

describe("the interval of a pass rate", () => {
  const cases = (passed: number, total: number, repeats = 1) => [
    ...times(passed, { passed: repeats, graded: repeats }),
    ...times(total - passed, { passed: 0, graded: repeats }),
  ];

  it.each([
    [7, 10, 0.39677814746114526, 0.892208732593699],
    [0, 5, 0, 0.43448246478317476],
    [20, 20, 0.8388748419471808, 1],
    [135, 157, 0.7969485978007499, 0.9056065818682698],
  ])("is Wilson's for %i of %i, however often the same answers are repeated", (passed, total, low, high) => {
    expect(passRateInterval(cases(passed, total))).toEqual(near([low, high]));
    expect(passRateInterval(cases(passed, total, 5))).toEqual(near([low, high]));
  });

  it("counts repeats that vary in full, and no more than in full", () => {
    expect(passRateInterval(times(10, { passed: 2, graded: 4 }))).toEqual(near([...passRateInterval(cases(20, 40))!]));
  });

  it("does not exist without a graded answer", () => {
    expect(passRateInterval([{ passed: 0, graded: 0 }])).toBeNull();
  });
});

describe("paired differences", () => {
  it.each([
    [6, 0, 0.03125, 12],
    [12, 4, 0.076812744140625, 12],
    [260, 200, 0.0058839224731039984, 12],
    [25_300, 24_700, 0.0073878345180358905, 5],
    [5, 5, 1, 12],
    [0, 0, 1, 12],
  ])("%i regressions against %i fixes give McNemar's exact p", (down, up, p, digits) => {
    expect(signFlipTest([...times(down, -1), ...times(up, 1), 0, 0])).toBeCloseTo(p, digits);
  });

  it.each([
    [[1 / 3, -2 / 3, -1, -1 / 3, -1, 2 / 3, -1 / 3, -1, 0, -2 / 3], 0.08984375, -0.8175753, 0.0175753],
    [[0.12, -0.05, 0.31, 0.08, 0.22, -0.11, 0.4, 0.02, 0.17, 0.09, -0.03, 0.27], 0.0205078125, 0.0253465, 0.2229869],
    [[1, 2, 4], 0.25, -1.4612497, 6.1279164],
  ])("match SciPy's permutation test and t interval (%#)", (differences, p, low, high) => {
    expect(signFlipTest(differences)).toBeCloseTo(p, 9);
    expect(meanInterval(differences)).toEqual(near([low, high], 3));
  });

  it("raises false alarms at most 5% of the time, and covers a real change about 95% of it", () => {
    const random = seededRandom(3);
    const draw = (before: number, after: number) =>
      Array.from({ length: 40 }, () => Number(random() < after) - Number(random() < before));
    const share = (trial: () => boolean) => mean(Array.from({ length: 2000 }, () => Number(trial())));
    expect(share(() => signFlipTest(draw(0.7, 0.7)) < 0.05)).toBeLessThan(0.05);
    expect(
      share(() => {
        const [low, high] = rateChangeInterval(draw(0.9, 0.7));
        return low <= -0.2 && -0.2 <= high;
      }),
    ).toBeGreaterThan(0.935);
  });
});

it("resamples whole questions, so copies of an answer do not narrow the interval", () => {
  const once = scores.map((score, i) => ({ score, question: `q${i}` }));
  const intervalOf = (some: typeof once) =>
    percentileInterval(
      bootstrap(
        some,
        ({ question }) => question,
        (resample) => mean(resample.map(({ score }) => score)),
      ),
    )!;
  expect(intervalOf([...once, ...once, ...once].reverse())).toEqual(near([...intervalOf(once)]));
  expect(intervalOf(once)).toEqual(near([0.33, 0.62], 1));
});
