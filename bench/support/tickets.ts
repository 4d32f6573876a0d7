import { type Random, seededRandom } from "../../src/stats/random.ts";

export interface Ticket {
  readonly id: string;
  readonly category: string;
  readonly question: string;
  readonly reference: string;
  readonly answer: string;
}

const VERBS = "open select restart remove install enable verify export update configure clear stop copy rename".split(
  " ",
);
const NOUNS =
  `server console profile certificate gateway cluster driver cache queue listener schema adapter agent keystore
  database repository scheduler license connector workspace registry dashboard archive session index node`.split(/\s+/);
const GLUE = "the of to and in that for with on this your is can when should after from by an it".split(" ");
const SYLLABLES = "ka lo mi ren tor vex dal pur sin qua bel nor fit gam hol jur".split(" ");

/**
 * Invented ticket number `index`, the same each time for one seed. All differ, and they are about as long as TechQA's:
 * 350 characters of question, 450 of reference and 1,000 of answer. A third of the answers have a fault.
 */
export function ticket(index: number, seed = 1): Ticket {
  const random = seededRandom(seed * 1_000_003 + index);
  const steps = Array.from({ length: 2 + Math.floor(random() * 4) }, () => step(random));
  const given = [...steps];
  const fault = Math.floor(random() * 9);
  if (fault === 0) given.pop();
  if (fault === 1) given.reverse();
  if (fault === 2) given[0] = given[0]?.replace(/\d+/, "7") ?? "";
  return {
    id: `t${index}`,
    category: NOUNS[index % 8] ?? "",
    question: `Ticket ${index}: ${prose(random, 4)}`,
    reference: numbered(steps),
    answer: `${prose(random, 3)}\n\n${numbered(given).replaceAll("**", "")}\n\n${prose(random, 4)}`,
  };
}

export function tickets(count: number, seed = 1): Ticket[] {
  return Array.from({ length: count }, (_, index) => ticket(index, seed));
}

export function ticketIndex(question: string): number {
  return Number(/Ticket (\d+):/.exec(question)?.[1]);
}

function pick(random: Random, items: readonly string[]): string {
  return items[Math.floor(random() * items.length)] ?? "";
}

function name(random: Random): string {
  return pick(random, SYLLABLES) + pick(random, SYLLABLES) + pick(random, SYLLABLES);
}

function sentence(text: string): string {
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
}

export function step(random: Random): string {
  const [verb, noun] = [() => pick(random, VERBS), () => pick(random, NOUNS)];
  const value = 1000 + Math.floor(random() * 9000);
  return sentence(
    `${verb()} the ${noun()} ${noun()} in **/etc/${name(random)}/${name(random)}.conf**, then ${verb()} the ${noun()} and set its ${name(random)} limit to **${value}**`,
  );
}

export function prose(random: Random, sentences: number): string {
  const word = (): string => (random() < 0.15 ? name(random) : pick(random, random() < 0.5 ? GLUE : NOUNS));
  return Array.from({ length: sentences }, () => sentence(Array.from({ length: 13 }, word).join(" "))).join(" ");
}

export function numbered(steps: readonly string[]): string {
  return steps.map((text, index) => `${index + 1}. ${text}`).join("\n");
}
