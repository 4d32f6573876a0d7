import fc from "fast-check";
import { expect, test } from "vitest";
import { bleu } from "../../src/scorers/bleu.ts";
import { f1 } from "../../src/scorers/f1.ts";
import { rouge } from "../../src/scorers/rouge.ts";
import { commonSubsequence, pairTokens, sharedNgrams } from "../../src/text/overlap.ts";
import { measure } from "../support/measure.ts";

// sentence_bleu of sacreBLEU 2.6.0, then the three F-measures of rouge-score 0.1.2.
test.each([
  [
    "Restart the router, then open port 8443.",
    "Open port 8443, then restart the router.",
    0.171647,
    1.0,
    0.666667,
    0.428571,
  ],
  ["the the the the the", "the cat is on the mat", 0.104006, 0.363636, 0.0, 0.363636],
  ["Reboot", "Reboot the server", 0.135335, 0.5, 0.0, 0.5],
  [
    "Set timeout=3,600 in app.conf (v2.1-beta) &amp; re-\nstart.",
    "Set timeout = 3,600 in app.conf; restart v2.1-beta.",
    0.553341,
    0.833333,
    0.727273,
    0.833333,
  ],
  ["It's 1...5 or a..5", "It's 1 ... 5 or a .5", 0.386275, 1.0, 1.0, 1.0],
  ["clear your cache", "Reinstall the driver", 0.0, 0.0, 0.0, 0.0],
  ["", "Reboot", 0.0, 0.0, 0.0, 0],
  ["Yes", "Yes", 1.0, 1.0, 0.0, 1.0],
])("%j against %j", (answer, reference, expectedBleu, rouge1, rouge2, rougeL) => {
  const near = (value) => expect.closeTo(value, 5);
  expect(bleu(answer, reference)).toEqual(near(expectedBleu));
  expect(f1(answer, reference)).toEqual(near(rouge1));
  expect(rouge(answer, reference)).toEqual({ rouge1: near(rouge1), rouge2: near(rouge2), rougeL: near(rougeL) });
});

test.each([
  ["请重新启动路由器，然后打开设置。", "请重新启动电脑，然后打开设置。"],
  ["กรุณาเปิดเครื่องใหม่แล้วลองอีกครั้ง", "กรุณาปิดเครื่องแล้วลองอีกครั้ง"],
  ["ルーターを再起動してください。", "パソコンを再起動してください。"],
  ["Перезагрузите роутер и откройте настройки", "Перезагрузите компьютер и откройте настройки"],
])("%s scores 1 against itself and less against a near miss", (text, near) => {
  for (const score of [bleu, f1, (a, b) => rouge(a, b).rougeL]) {
    expect(score(text, text)).toBe(1);
    expect(score(near, text)).toBeGreaterThan(0.2);
    expect(score(near, text)).toBeLessThan(1);
  }
});

test("each value is the best over the references", async () => {
  const references = ["d c b a", "a b x y z", "unrelated"];
  expect((await measure("rouge", "a b c d", references)).values).toEqual({
    rouge1: 1,
    rouge2: 2 / 7,
    rougeL: 4 / 9,
    rouge: 4 / 9,
  });
  expect((await measure("f1", "a b c d", references)).values).toEqual({ f1: 1 });
  expect((await measure("bleu", "unrelated", references)).values).toEqual({ bleu: 1 });
});

test("the last word of a 200 kB answer counts", () => {
  const long = Array.from({ length: 30_000 }, (_, at) => `w${at % 9973}`).join(" ");
  expect(rouge(`${long} yes`, `${long} no`).rougeL).toBe(30_000 / 30_001);
  expect(bleu(`${long} yes`, `${long} no`)).toBeLessThan(1);
});

test("the fast counts equal the textbook ones", () => {
  const tokens = fc.array(fc.constantFrom("a", "b", "c", "d"), { maxLength: 100, size: "max" });
  const grams = (list, n) => list.slice(n - 1).map((_, at) => list.slice(at, at + n).join());
  fc.assert(
    fc.property(tokens, tokens, (a, b) => {
      let row = Array(b.length + 1).fill(0);
      for (const token of a) {
        const next = [0];
        for (const [at, other] of b.entries())
          next.push(token === other ? row[at] + 1 : Math.max(row[at + 1], next[at]));
        row = next;
      }
      expect(commonSubsequence(pairTokens(a, b))).toBe(row.at(-1));
      const shared = [1, 2, 3, 4].map((n) => {
        const left = grams(b, n);
        return grams(a, n).filter((gram) => left.includes(gram) && left.splice(left.indexOf(gram), 1)).length;
      });
      expect(sharedNgrams(pairTokens(a, b), 4)).toEqual(shared);
    }),
    { seed: 7, numRuns: 200 },
  );
});
