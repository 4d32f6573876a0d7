import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { packagePath } from "../../src/core/package.ts";
import { buildChecklist } from "../../src/grading/checklist.ts";
import { editedReferences } from "./edited-references.ts";
import type { Example } from "./example.ts";

/** The recorded readings, by the LLM that made them. */
const LLMS = ["gpt-4o-mini", "claude-3.5-haiku", "llama-3.3-70b", "qwen-2.5-72b"];

const ASSISTANTS = ["GPT-4o mini", "LLaMA 3 8B", "LLaMA 3 70B"];

interface Row {
  readonly id: string;
  readonly question_id: string;
  readonly question: string;
  readonly answer: string;
  readonly label: number;
}

function jsonLines<T>(path: string): T[] {
  return readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line): T => JSON.parse(line));
}

function example(
  { id, question_id, question, answer, label }: Row,
  set: string,
  reference: string,
  kind: string,
): Example {
  return { id, set, questionId: question_id, question, reference, answer, label: label === 1, kind };
}

export function techQa(data: string): Example[] {
  return ASSISTANTS.flatMap((assistant, index) => {
    const rows: (Row & { ground_truth: string })[] = JSON.parse(
      readFileSync(join(data, `techqa/techqa${index + 1}.json`), "utf8"),
    );
    return rows.map((row) => example(row, "TechQA", row.ground_truth, assistant));
  });
}

/** TechQA with what an LLM read in each answer. Answers on which it failed are left out. */
export function techQaReadBy(data: string, llm: string): Example[] {
  const lines = jsonLines<{ id: string; fills: string[]; step_order: number[] }>(
    join(data, `techqa/readings/${llm}.jsonl`),
  );
  const recorded = new Map(lines.map((line) => [line.id, line]));
  return techQa(data).flatMap((row) => {
    const line = recorded.get(row.id);
    const fills = line?.fills.map((fill) => (fill === "Unanswerable" ? null : fill));
    return line
      ? { ...row, set: `TechQA read by ${llm}`, reading: { fills, stepOrder: line.step_order, replies: [] } }
      : [];
  });
}

function flat(data: string, file: string, set: string): Example[] {
  return jsonLines<Row & { reference: string; kind: string }>(join(data, file)).map((row) =>
    example(row, set, row.reference, row.kind),
  );
}

interface Ticket {
  readonly id: string;
  readonly question: string;
  readonly reference: string;
  readonly right: Readonly<Record<string, string>>;
  readonly wrong: Readonly<Record<string, string>>;
}

/** Contrast cases that ship in bench/data. */
export function tickets(name: string): Example[] {
  const listed: Ticket[] = parse(readFileSync(packagePath(`bench/data/${name}.yaml`), "utf8"));
  return listed.flatMap(({ id, question, reference, right, wrong }) =>
    [right, wrong].flatMap((answers) =>
      Object.entries(answers).map(([kind, answer]) => ({
        id: `${id}-${kind}`,
        set: name,
        questionId: id,
        question,
        reference,
        answer,
        label: answers === right,
        kind,
      })),
    ),
  );
}

/**
 * The sets for fitting how far an LLM is believed. Beside the recorded readings, a made-up LLM finds nothing wrong with
 * right paraphrases, which it should rescue, nor with plain faults, which it must not.
 */
export function readSets(data: string): Example[] {
  const contrast = tickets("contrast-dev");
  const vouchedFor = [
    ...[...contrast, ...tickets("contrast-reworded")].filter(({ label }) => label),
    ...editedReferences(contrast),
  ].map((row) => {
    const { facts, steps } = buildChecklist(row.reference);
    const reading = { fills: facts.map(({ text }) => text), stepOrder: steps.map(({ step }) => step), replies: [] };
    return { ...row, set: `${row.set}, with a made-up faultless reading`, reading };
  });
  return [...LLMS.flatMap((llm) => techQaReadBy(data, llm)), ...vouchedFor];
}

/** Every set that the weights are fitted on. */
export function trainingSets(data: string): Example[] {
  const marked = techQa(data);
  const unmarked = marked.map((row) => ({
    ...row,
    set: "TechQA without bold",
    reference: row.reference.replaceAll("**", ""),
  }));
  const contrast = [...flat(data, "contrast.jsonl", "contrast"), ...tickets("contrast-dev"), ...tickets("plain-cases")];
  return [
    ...marked,
    ...unmarked,
    ...flat(data, "financebench.jsonl", "FinanceBench"),
    ...contrast,
    ...editedReferences(contrast),
  ];
}
