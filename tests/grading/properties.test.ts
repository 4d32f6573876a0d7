import fc from "fast-check";
import { expect, test } from "vitest";
import { tickets } from "../../bench/grading/labelled-sets.ts";
import { buildChecklist } from "../../src/grading/checklist.ts";
import { openGrader } from "../../src/grading/grader.ts";
import { expectConsistent, gradeWith, numbered } from "../support/grading.ts";

const rules = await openGrader({ reader: "rules" });
const examples = tickets("contrast-dev");
const references = [...new Set(examples.map(({ reference }) => reference))];

const PIECES = [
  "1. ",
  "\n2. ",
  "\n- ",
  "**",
  "`",
  " not ",
  "enable ",
  "disable ",
  "port ",
  "8443",
  "5:00 pm",
  "$1.5 million",
  ". ",
  ", then ",
  "before ",
  "I don't know ",
  "/etc/a_b",
  "Save > All ",
  "端口",
  "ไม่",
  "😀",
  "\u0000",
  " ",
];
const noise = fc.oneof(
  fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 25, size: "max" }),
  fc.string({ unit: "binary" }),
);
const pair = fc.oneof(fc.record({ reference: noise, answer: noise }), fc.constantFrom(...examples));

test("under any threshold, the findings agree with the verdict and the score stays the same", async () => {
  await fc.assert(
    fc.asyncProperty(pair, fc.double({ min: 0, max: 1, noNaN: true }), async ({ reference, answer }, threshold) => {
      const graded = await gradeWith(await openGrader({ reader: "rules", threshold }), reference, answer);
      expectConsistent(graded, answer, threshold);
      expect(graded.score).toBe((await gradeWith(rules, reference, answer)).score);
    }),
    { seed: 1, numRuns: 800 },
  );
});

test("a strict threshold invents no fault", async () => {
  const strict = await openGrader({ reader: "rules", threshold: 0.9999 });
  const { findings } = await gradeWith(strict, "Restart the server.", "Please restart the server.");
  expect(findings).toMatchObject([{ kind: "LOW_SIMILARITY", blocking: true, step: 1 }]);
});

test("any reference passes as its own answer", async () => {
  const reference = noise.filter((text) => text.trim() !== "");
  await fc.assert(
    fc.asyncProperty(reference, async (text) => {
      expect(await gradeWith(rules, text, text)).toMatchObject({ verdict: "pass", findings: [] });
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each(references)("with a greeting %# passes, and deleting a step lowers its score", async (reference) => {
  const texts = buildChecklist(reference).steps.map(({ text }) => text);
  const whole = await gradeWith(rules, reference, `Hello!\n${texts.join("\n")}`);
  expect(whole.verdict).toBe("pass");
  for (const index of texts.keys()) {
    const { score } = await gradeWith(rules, reference, `Hello!\n${texts.toSpliced(index, 1).join("\n")}`);
    expect(score).toBeLessThanOrEqual(whole.score);
  }
});

test("one fault among 200 steps is found", async () => {
  const steps = Array.from({ length: 200 }, (_, index) => `Set the limit of queue q${index} to ${1000 + 7 * index}.`);
  const grade = (answer: string[]) => gradeWith(rules, numbered(steps), answer.join("\n"));
  expect(await grade(steps)).toMatchObject({ verdict: "pass", findings: [] });
  expect(await grade(steps.with(150, "Set the limit of queue q150 to 5."))).toMatchObject({
    verdict: "fail",
    findings: [{ kind: "FACT_MISMATCH", step: 151, found: "5" }],
  });
  expect(await grade(steps.toSpliced(150, 1))).toMatchObject({ verdict: "fail", findings: [{ step: 151 }] });
});

test.each(["x", "1.", "a/", "**", "not ", " ", "\n", "端", "ก"])(
  "200 kB of %j is graded, as answer and as reference",
  async (unit) => {
    const text = `Go ${unit.repeat(200_000 / unit.length)}`;
    expectConsistent(await gradeWith(rules, "Set the port to 8443.", text), text);
    expectConsistent(await gradeWith(rules, text, "Set the port to 8443."), "Set the port to 8443.");
  },
);
