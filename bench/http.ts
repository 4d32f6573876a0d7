// The CPU that the HTTP and chat clients spend on 10,000 loopback requests, beside Node's fetch.
// Usage: npx jiti bench/http.ts
import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { promisify } from "node:util";
import { packagePath } from "../src/core/package.ts";

const REQUESTS = 10_000;
const CONCURRENCY = 16;
const ROUNDS = 3;

const source = (file: string): string => JSON.stringify(packagePath(`src/${file}`));
const http = `const http = (await jiti.import(${source("http/client.ts")})).createHttpClient();`;

/** Each defines `ask`, and runs in a fresh process so that the server does not count. */
const CLIENTS: Readonly<Record<string, string>> = {
  "HTTP client": `${http} const ask = () => http.send({ url: base, json: { messages }, signal }, ({ text }) => JSON.parse(text));`,
  "chat client": `${http} const chat = (await jiti.import(${source("models/chat.ts")})).createChat({ model: "m", base }, http);
    const ask = () => chat.complete(messages, { signal });`,
  fetch: `const ask = async () => (await fetch(base, { method: "POST", body: JSON.stringify({ messages }) })).json();`,
};

const reply = JSON.stringify({ choices: [{ message: { content: "Open the console. ".repeat(30) } }] });
const server = createServer((request, response) => request.resume().on("end", () => response.end(reply)));
await once(server.listen(0, "127.0.0.1"), "listening");

async function cpuSeconds(client: string): Promise<number> {
  const program = `
    const jiti = (await import("jiti")).createJiti(import.meta.url);
    const base = "http://127.0.0.1:${(server.address() as AddressInfo).port}/v1";
    const messages = [{ role: "user", content: "How do I open the console?" }];
    const { signal } = new AbortController();
    ${client}
    const before = process.cpuUsage();
    let left = ${REQUESTS};
    await Promise.all(Array.from({ length: ${CONCURRENCY} }, async () => { while (left-- > 0) await ask(); }));
    const { user, system } = process.cpuUsage(before);
    console.log((user + system) / 1e6);`;
  return Number((await promisify(execFile)(process.execPath, ["--input-type=module", "-e", program])).stdout);
}

for (const [name, client] of Object.entries(CLIENTS)) {
  const times: number[] = [];
  for (let round = 0; round < ROUNDS; round++) times.push(await cpuSeconds(client));
  console.log(`${name}: ${Math.min(...times).toFixed(2)} s of CPU, the least of ${ROUNDS} rounds`);
}
server.close();
