import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { tickets } from "../../bench/grading/labelled-sets.ts";
import type { Grader } from "../../src/core/grade.ts";
import { openGrader } from "../../src/grading/grader.ts";
import { DEFAULT_MODELS } from "../../src/grading/local-models.ts";
import { expectConsistent, gradeWith, numbered } from "../support/grading.ts";
import { hasModels } from "../support/models.ts";

const modelsAtHand = await hasModels(...Object.values(DEFAULT_MODELS));
const STEPS = [
  "Stop the gateway service.",
  "Set the console port to 8443.",
  "Clear the browser cache.",
  "Restart the server.",
];
const REFERENCE = numbered(STEPS);

for (const reader of ["rules", "local"] as const) {
  describe.skipIf(reader === "local" && !modelsAtHand)(`the ${reader} reader`, () => {
    let grader: Grader;
    beforeAll(async () => {
      grader = await openGrader({ reader });
    });
    afterAll(() => grader.close?.());
    const grade = (reference: string, answer: string, question?: string) =>
      gradeWith(grader, reference, answer, question);

    test.each(tickets("plain-cases"))("gets $id right", async ({ question, reference, answer, label }) => {
      const graded = await grade(reference, answer, question);
      expect(graded.verdict).toBe(label ? "pass" : "fail");
      expectConsistent(graded, answer);
    });

    test.each([
      [REFERENCE, REFERENCE.replace("8443", "8080"), 2, "8443", "8080"],
      ["Use port **8080**.", "Use port 80.", 1, "8080", "80"],
      ["Install version 2.1.", "Install version 2.14.", 1, "2.1", "2.14"],
      ["Canberra", "It is Sydney.", 1, "Canberra", "Sydney"],
      ["$1577.00", "Capital spending came to $1,200 million.", 1, "$1577.00", "$1,200 million"],
      ["Die Frist beträgt 30 Tage.", "Sie haben 14 Tage Zeit.", 1, "30 Tage", "14 Tage"],
      ["请把端口设为8443。", "请把端口设为8080。", 1, "8443", "8080"],
    ])("points at the wrong value for %j", async (reference, answer, step, expected, found) => {
      const { findings, checklist } = await grade(reference, answer);
      const span = [answer.indexOf(found), answer.indexOf(found) + found.length];
      expect(findings).toMatchObject([{ kind: "FACT_MISMATCH", blocking: true, step, expected, found, span }]);
      expect(checklist[step - 1]).toMatchObject({ status: "wrong", facts: [{ status: "wrong", span }] });
    });

    test.each([0, 1, 2, 3])("names missing step %i, and no other", async (index) => {
      const { findings, checklist } = await grade(REFERENCE, numbered(STEPS.toSpliced(index, 1)));
      expect(findings).toMatchObject([
        { kind: "STEP_MISSING", blocking: true, step: index + 1, expected: STEPS[index] },
      ]);
      expect(checklist.map(({ status }) => status)).toEqual(STEPS.map((_, at) => (at === index ? "missing" : "found")));
    });

    test.each([0, 1, 2])("names the step that comes before step %i", async (index) => {
      const answer = numbered(STEPS.toSpliced(index, 2, STEPS[index + 1]!, STEPS[index]!));
      const { findings } = await grade(REFERENCE, answer);
      expect(findings).toMatchObject([{ kind: "STEP_REVERSAL", blocking: true, step: index + 2 }]);
      expect(answer.slice(...findings[0]!.span!)).toContain(STEPS[index + 1]);
    });

    test.each([
      ["CONTRADICTION", REFERENCE.replace("Clear", "Do not clear")],
      ["REFUSAL", "Sorry, I can't help with that."],
      ["EMPTY_ANSWER", " \n"],
    ])("leads with %s", async (kind, answer) => {
      expect((await grade(REFERENCE, answer)).findings[0]).toMatchObject({ kind, blocking: true });
    });

    test("reads to the last sentence of a long answer", async () => {
      const preamble = "Thanks for writing to us about this. ".repeat(90);
      const [right, wrong] = ["8443", "8080"].map((port) => `${preamble}Set the console port to ${port}.`);
      expect((await grade(STEPS[1]!, right!)).verdict).toBe("pass");
      expect((await grade(STEPS[1]!, wrong!)).findings[0]).toMatchObject({ kind: "FACT_MISMATCH", blocking: true });
    });

    test.each([
      ["请先重启路由器，然后重新登录。", "请联系您的银行更换信用卡。"],
      ["กรุณารีสตาร์ทเราเตอร์แล้วเข้าสู่ระบบอีกครั้ง", "โปรดติดต่อธนาคารเพื่อเปลี่ยนบัตร"],
      ["No.", "Yes."],
      ["👍", "👎"],
    ])("passes %j for itself, and not for another text", async (reference, other) => {
      expect((await grade(reference, reference)).verdict).toBe("pass");
      expect((await grade(reference, `${reference} …`)).verdict).toBe("pass");
      expect((await grade(reference, other)).verdict).toBe("fail");
    });

    test("gives a grade that does not depend on what is graded beside it", async () => {
      const answers = [
        "Shut the gateway down, move the console to 8443, empty the cache and reboot.",
        "Call your bank.",
      ];
      const alone = await grade(REFERENCE, answers[0]!);
      expect((await Promise.all(answers.map((answer) => grade(REFERENCE, answer))))[0]).toEqual(alone);
    });

    test("never scores an answer higher for deleting a step", async () => {
      await fc.assert(
        fc.asyncProperty(fc.shuffledSubarray([0, 1, 2, 3], { minLength: 4 }), async (deletions) => {
          let before = 1;
          for (const count of [1, 2, 3, 4]) {
            const { score } = await grade(
              REFERENCE,
              numbered(STEPS.filter((_, at) => !deletions.slice(0, count).includes(at))),
            );
            expect(score).toBeLessThanOrEqual(before);
            before = score;
          }
        }),
        { seed: 1, numRuns: reader === "rules" ? 50 : 4 },
      );
    });

    if (reader === "rules") return;

    test("sees through new words, where the rules cannot", async () => {
      const reference = "The museum is closed on public holidays. Children get in for free.";
      expect((await grade(reference, "We don't open on bank holidays, and kids pay nothing.")).verdict).toBe("pass");
      expect(
        (await grade(reference, "The museum is closed on public holidays. Children pay the full price.")).verdict,
      ).toBe("fail");
    });
  });
}

test("a model that cannot be had is an input error that names the way out", async () => {
  const opening = openGrader({ reader: "local", models: { embedding: "./no-such-folder" } });
  await expect(opening).rejects.toMatchObject({
    name: "InputError",
    message: expect.stringContaining("--judge rules"),
  });
});
