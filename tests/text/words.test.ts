import fc from "fast-check";
import { expect, test } from "vitest";
import { words } from "../../src/text/words.ts";

test.each([
  ["Don’t set PORT=8443 — it's v4.1!", ["don", "t", "set", "port", "8443", "it", "s", "v4", "1"]],
  ["Größe ändern, Сброс пароля", ["größe", "ändern", "сброс", "пароля"]],
  ["cafe\u0301 café", ["café", "café"]],
  ["पासवर्ड बदलें", ["पासवर्ड", "बदलें"]],
  ["Java™ ⚠️ ８０８０", ["java", "8080"]],
  ["请打开VPN设置。", ["请", "打开", "vpn", "设置"]],
  ["เปิดเครื่องใหม่", ["เปิด", "เครื่อง", "ใหม่"]],
  ["?! …", []],
])("%s", (text, expected) => {
  expect(words(text)).toEqual(expected);
});

test("a long line without spaces keeps its words whole", () => {
  expect(words("请打开设置".repeat(4000))).toEqual(Array(4000).fill(["请", "打开", "设置"]).flat());
});

test("segmenting loses no character, astral ones included", () => {
  const text = fc.string({ unit: fc.constantFrom("打", "开", "𠮷", "の", "a"), maxLength: 700, size: "max" });
  fc.assert(
    fc.property(text, (run) => {
      expect(words(run).join("")).toBe(run);
    }),
    { seed: 1, numRuns: 30 },
  );
});
