import { expect, test } from "vitest";
import { answerkey } from "../support/cli.ts";
import { tempFolder } from "../support/folder.ts";
import { serveChat } from "../support/server.ts";
import { asking, rightAnswer, tickets } from "../support/tickets.ts";

const WATCH_SOCKETS = `
const { Socket } = require("node:net");
const { connect } = Socket.prototype;
Socket.prototype.connect = function (...args) {
  const [{ host, port }] = args.flat();
  console.error("connects to " + host + ":" + port);
  return connect.apply(this, args);
};`;

test("a run connects to its assistant alone, whatever other services the environment names", async () => {
  const [assistant, other] = [await serveChat(rightAnswer), await serveChat(rightAnswer)];
  const folder = tempFolder({ "cases.json": tickets(2), "watch.cjs": WATCH_SOCKETS });
  const { status, stderr } = await answerkey(["run", "cases.json", ...asking(assistant.base)], folder, {
    NODE_OPTIONS: "--require ./watch.cjs",
    OPENAI_BASE_URL: other.base,
    OPENWEBUI_API_URL: other.url,
    LANGFUSE_HOST: other.url,
    LANGFUSE_PUBLIC_KEY: "public",
    LANGFUSE_SECRET_KEY: "secret",
  });
  expect(status).toBe(0);
  expect(new Set(stderr.match(/(?<=connects to ).*/g))).toEqual(new Set([new URL(assistant.url).host]));
});
