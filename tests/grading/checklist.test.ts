import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { techQaReadBy } from "../../bench/grading/labelled-sets.ts";
import { buildChecklist } from "../../src/grading/checklist.ts";
import { hasShared, sharedPath } from "../support/shared.ts";

const steps = (reference: string) => buildChecklist(reference).steps.map(({ text }) => text);
const facts = (reference: string) => buildChecklist(reference).facts.map(({ text }) => text);

describe("steps", () => {
  test.each([
    "1. Stop it.\n2. Clean it.",
    "1) Stop it.\r\n2) Clean it.",
    "Step 1: Stop it.\nStep 2: Clean it.",
    "Schritt 1: Stop it.\nSchritt 2: Clean it.",
    "a) Stop it.\nb) Clean it.",
    "**1.** Stop it.\n**2.** Clean it.",
    "To fix this:\n\n1. Stop it.\n\n2. Clean it.\n",
    "1. Stop it. 2. Clean it.",
  ])("are read from %j", (reference) => {
    expect(steps(reference)).toEqual(["Stop it.", "Clean it."]);
    expect(buildChecklist(reference).ordered).toBe(true);
  });

  test("keep their further lines, nested lists and code", () => {
    const first = "Edit the file:\n   - set a\n   - set b\n```\n2. not a step\n```";
    expect(steps(`1. ${first}\n2. Save it.`)).toEqual([first, "Save it."]);
  });

  test("go past 26", () => {
    expect(
      steps(Array.from({ length: 200 }, (_, index) => `${index + 1}. Press key ${index}.`).join("\n")),
    ).toHaveLength(200);
  });

  test("keep their numbers when a claim stands above the list", () => {
    expect(buildChecklist("The limit is 5 GB.\n1. Stop it.\n2. Clean it.").steps).toMatchObject([
      { step: 1, text: "Stop it.", ordered: true },
      { step: 2, text: "Clean it.", ordered: true },
      { step: 3, text: "The limit is 5 GB.", ordered: false },
    ]);
  });

  test.each([
    ["Quit the app, then delete the cache. Finally, sign in.", true],
    ["Open the menu. Click Save.", true],
    ["- Stop the service\n- Start it again", true],
    ["- A licence key\n- Admin rights", false],
    ["- Check the cable\n- Check the paper", false],
    ["The fee is $5. Refunds take a week.", false],
    ["Do these in any order:\n1. Stop it.\n2. Clean it.", false],
  ])("of %j bind in order: %s", (reference, ordered) => expect(buildChecklist(reference).ordered).toBe(ordered));
});

describe("key facts", () => {
  test("are the bold terms, one for each mark, where there are any", () => {
    expect(facts("1. Stop **nginx** on port 80.\n2. Delete **\\*.tmp** and start **nginx**.")).toEqual([
      "nginx",
      "\\*.tmp",
      "nginx",
    ]);
  });

  test.each([
    ["Run `git gc --prune` in /srv/repo.", ["git gc --prune", "/srv/repo"]],
    ["Install v4.2.1 and open port 8443.", ["v4.2.1", "8443"]],
    ["It costs $1,200 and takes five working days.", ["$1,200", "five working days"]],
    ["Go to Pay runs > History and disable Live Preview.", ["Pay runs > History", "disable", "Live Preview"]],
    ["Set maxHeap in client.ini to 4 GB.", ["maxHeap", "client.ini", "4 GB"]],
    ["Die Therme mit der Taste „Reset“ neu starten.", ["Reset"]],
  ])("are found in %j", (reference, expected) => expect(facts(reference)).toEqual(expected));
});

test("any text gives numbered steps and facts that are where they say", () => {
  const pieces = [
    "1. ",
    "2) ",
    "Step 3:",
    "- ",
    "\n",
    "  ",
    "**",
    "`",
    "```",
    "port 80",
    ". ",
    ", then ",
    "a > B",
    "。",
    "步骤",
    "$",
    "5",
    "\u0000",
    "😀",
    '"',
  ];
  const text = fc.oneof(
    fc.string({ unit: fc.constantFrom(...pieces), maxLength: 40, size: "max" }),
    fc.string({ unit: "binary" }),
  );
  fc.assert(
    fc.property(text, (reference) => {
      const checklist = buildChecklist(reference);
      expect(checklist.steps.map(({ step }) => step)).toEqual(checklist.steps.map((_, index) => index + 1));
      expect(checklist.steps.length).toBeGreaterThan(0);
      for (const { text, span } of [...checklist.steps, ...checklist.facts])
        expect(reference.slice(...span)).toBe(text);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test.skipIf(!hasShared)("TechQA's checklists line up with its recorded readings", () => {
  const odd = techQaReadBy(sharedPath("data"), "gpt-4o-mini").filter(
    ({ reference, reading }) => reference.includes("**") && facts(reference).length !== reading?.fills?.length,
  );
  // The published parser misses one bold term that runs over two lines.
  expect(new Set(odd.map(({ questionId }) => questionId)).size).toBe(1);
});
