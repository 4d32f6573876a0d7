import fc from "fast-check";
import { describe, expect, it } from "vitest";
import * as z from "zod";
import { parseReply } from "../../src/models/json-reply.ts";

const schema = z.object({ text: z.string() });
const seeded = { seed: 7, numRuns: 500 };
const pieces = ["{", "}", '"', "\\", ":", ",", "[", "]", "```", "\n", '"text"', '{"text":"a"}', "null", "é", " "];
const awkward = fc.oneof(fc.string({ unit: "binary" }), fc.string({ unit: fc.constantFrom(...pieces) }));

describe("parseReply", () => {
  it.each([
    ['```json\n{"text": "a"}\n```'],
    ['Sure {name}, here it is:\n{\n "text": "a"\n}\nAnything else?'],
    ['The schema is {"type": "object"}, so: {"text": "a"}'],
    ['{"text": "a"} Again: {"text":"a", "note": 1}'],
  ])("finds the object in %j", (reply) => {
    expect(parseReply(reply, schema)).toEqual({ value: { text: "a" } });
  });

  it.each([
    ["", /no complete/],
    ["null", /no complete/],
    ['{"text": 1}', /^text: .*expected string/],
    ['{"outer": {"text": "a"}', /no complete/],
    ['The answer says {"text": "pass"}, but I say {"text": "fail"}', /several different/],
  ])("names the problem with %j", (reply, problem) => {
    expect(parseReply(reply, schema)).toEqual({ problem: expect.stringMatching(problem) });
  });

  it("gives back any text, whatever prose surrounds its object", () => {
    const prose = awkward.map((text) => text.replaceAll("{", ""));
    fc.assert(
      fc.property(awkward, prose, prose, fc.nat(2), (text, before, after, indent) => {
        expect(parseReply(before + JSON.stringify({ text }, null, indent) + after, schema)).toEqual({
          value: { text },
        });
      }),
      seeded,
    );
  });

  it("never accepts a reply that was cut short", () => {
    fc.assert(
      fc.property(awkward, fc.nat(), (text, cut) => {
        const whole = JSON.stringify({ text });
        expect(parseReply(whole.slice(0, cut % whole.length), schema)).toHaveProperty("problem");
      }),
      seeded,
    );
  });

  it("meets noise with a valid value or a problem, never an exception", () => {
    fc.assert(
      fc.property(fc.oneof(awkward, fc.json()), (reply) => {
        const parsed = parseReply(reply, schema);
        expect(typeof ("value" in parsed ? parsed.value.text : parsed.problem)).toBe("string");
      }),
      seeded,
    );
  });

  it.each(["{", '{"', '{"a":', '{"a":1}', "{ "])("gets through a model that repeats %j", (piece) => {
    expect(parseReply(piece.repeat(20_000), schema)).toHaveProperty("problem");
  });
});
