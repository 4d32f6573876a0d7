// What installing the packed package takes, beside promptfoo's install if PROMPTFOO is set.
// Usage: npx jiti bench/install.ts
import { installPacked, weighInstall } from "../tests/support/install.ts";
import { heading, row, scratch } from "./support/measure.ts";

const ours = scratch();
const theirs = /(\S+)\/node_modules\/\S+$/.exec(process.env.PROMPTFOO ?? "")?.[1];
installPacked(ours);
heading("Install", "Packages", "Size");
for (const [name, folder] of Object.entries({ Answerkey: ours, promptfoo: theirs })) {
  if (!folder) continue;
  const { packages, megabytes } = weighInstall(folder);
  row(name, packages, `${megabytes} MB`);
}
