import { answerkey, start } from "./cli.ts";
import { tempFolder } from "./folder.ts";
import { type FakeOptions, fakeLangfuse } from "./langfuse.ts";

/** A dataset in the JSON format of langfuse-evals. Every third recorded answer has the wrong port. */
export const golden = (count: number, recorded = true) => ({
  name: "support/ports",
  description: "Ports",
  items: Array.from({ length: count }, (_, at) => ({
    input: `Which port does service ${at + 1} use?`,
    expected_output: `Open port **${8000 + at}** in the firewall.`,
    ...(recorded && { answer: `Open port ${at % 3 === 2 ? 22 : 8000 + at} in the firewall.` }),
    metadata: { category: at % 2 ? "Advanced" : "Basic", question_id: at + 1, max_points: 3 },
  })),
});

/** A folder of files, a fake Langfuse, and the command line pointed at both. */
export async function langfuseProject(files: Parameters<typeof tempFolder>[0], options: FakeOptions = {}) {
  const folder = tempFolder(files);
  const fake = await fakeLangfuse(options);
  const env = { ...fake.env, ANSWERKEY_JUDGE: "rules" };
  return {
    folder,
    fake,
    cli: (command: string, more = {}) => answerkey(command.split(" "), folder, { ...env, ...more }),
    begin: (command: string) => start(command.split(" "), folder, env),
  };
}
