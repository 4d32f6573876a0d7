import { groupBy } from "../../src/core/group-by.ts";
import { buildChecklist } from "../../src/grading/checklist.ts";
import { spanOfTokens } from "../../src/grading/language/passage.ts";
import { tokenize } from "../../src/grading/language/tokens.ts";
import { buildRubric } from "../../src/grading/rubric.ts";
import { seededRandom, shuffled } from "../../src/stats/random.ts";
import type { Example } from "./example.ts";

const STRANGERS = ["calendar", "garden", "invoice", "keyboard", "weekly", "archive", "public"];
const OPENING =
  "Thanks for getting in touch, and sorry for the trouble. Based on the provided context, here is what we advise.";
const CLOSING = `It is always a good idea to tell your colleagues about this and to make a note of what you did, in case it comes up again.
Our help centre has further articles on related subjects, and the community forum is a friendly place for tips.
If the problem persists, or anything here is unclear, reply to this message and one of our team will be glad to help.`;

/**
 * Each reference as its own answer, whole and with one mechanical fault, bare and amid small talk. These keep the weights firm on the plainest
 * faults, which are rare among real answers.
 */
export function editedReferences(examples: readonly Example[]): Example[] {
  return [...groupBy(examples, ({ questionId }) => questionId).values()].flatMap(([example]) => {
    const { reference } = example;
    const { steps, facts, ordered } = buildChecklist(reference);
    const texts = steps.map(({ text }) => text);
    const edits: [kind: string, answer: string][] = [["whole", texts.join("\n")]];
    for (const [index, text] of ordered ? texts.entries() : []) {
      const next = texts[index + 1];
      edits.push(["missing-step", texts.toSpliced(index, 1).join("\n")]);
      // Steps that say "first" or "then" keep their order wherever they stand.
      if (next && !tokenize(`${text} ${next}`, [0, text.length + next.length + 1]).some(({ word }) => word.sequence))
        edits.push(["wrong-order", texts.toSpliced(index, 2, next, text).join("\n")]);
    }
    for (const { text, span, kind } of facts) {
      if (!example.question.includes(text) && kind !== "switch" && span[0] > 0 && steps.length < 3)
        edits.push(["missing-value", `${reference.slice(0, span[0])}that${reference.slice(span[1])}`]);
      const changed = text.replace(/\d+/, (digits) => String(Number(digits) * 2 + 3));
      if (changed !== text)
        edits.push(["wrong-value", reference.slice(0, span[0]) + changed + reference.slice(span[1])]);
    }
    const swappable = buildRubric(reference)
      .items.flatMap(({ terms }) => terms)
      .filter(
        ({ leading, clause, word }) =>
          leading && !clause.aside && word.weight === 1 && word.role === "word" && !word.verb && word.form.length > 4,
      );
    for (const { at } of shuffled(swappable, seededRandom(1)).slice(0, 2)) {
      const [start, end] = spanOfTokens(buildRubric(reference).passage, at, at + 1);
      edits.push(["wrong-word", reference.slice(0, start) + STRANGERS[at % STRANGERS.length] + reference.slice(end)]);
    }
    return edits.flatMap(([kind, plain], index) =>
      [plain, `${OPENING}\n\n${plain}\n\n${CLOSING}`].map((answer) => ({
        ...example,
        id: `${example.questionId}-edit-${index}`,
        set: "edited references",
        kind,
        answer,
        label: kind === "whole",
      })),
    );
  });
}
