import { describe, expect, test } from "vitest";
import { eventStream, type Sent, serve } from "../support/server.ts";
import { AWKWARD, open } from "./support.ts";

async function answerTo(sent: Sent, settings: object = {}) {
  const { url } = await serve(() => sent);
  return (await open({ settings: { kind: "http", url, ...settings } }))();
}

const lines = (...values: object[]): Sent => ({ text: values.map((value) => `${JSON.stringify(value)}\n`).join("") });

test("the question goes in as a value, and secrets come from the environment", async () => {
  const server = await serve(({ headers }) => ({
    json: { data: [{ text: `Key ${headers["x-key"]}`, docs: [{ title: "T", content: "C" }, "U"] }] },
  }));
  const settings = {
    kind: "http",
    url: "/ask?q={{question}}",
    headers: { "X-Key": "${KEY}" },
    body: { input: ["{{question}}", "Ticket {{ id }}: {{question}}"], k: 3 },
    answer: "data[-1].text",
    sources: "data.0.docs",
  };
  const ask = await open({ settings, env: { CHAT_API_BASE: `${server.url}/v2/`, KEY: "k-12345678" } });
  expect(await ask(AWKWARD)).toMatchObject({
    text: "Key [redacted]",
    sources: [{ name: "T", text: "C" }, { name: "U" }],
  });
  const { json, path, headers } = server.requests[0]!;
  expect(json).toEqual({ input: [AWKWARD, `Ticket 7: ${AWKWARD}`], k: 3 });
  expect(decodeURIComponent(path)).toBe(`/v2/ask?q=${AWKWARD}`);
  expect(headers["x-key"]).toBe("k-12345678");
});

test("with no settings, it sends a message and reads an answer", async () => {
  const { url } = await serve(({ json, headers }) => ({
    json: { answer: `${json.message} ${headers.authorization}` },
  }));
  expect((await (await open({ flags: { target: "http", apiBase: url }, env: { CHAT_API_TOKEN: "t" } }))()).text).toBe(
    "Q Bearer t",
  );
});

test.each<[string, Sent, object?]>([
  ["events", { events: [{ answer: "A" }, { ping: 1 }, { answer: " 1" }, "[DONE]"] }],
  ["events with no end mark", { events: [{ answer: "A" }, { answer: " 1" }] }],
  [
    "events whose last repeats the whole",
    { events: [{ answer: "A" }, { answer: " 1" }, { type: "done", answer: "A 1" }] },
  ],
  ["named events", { text: 'event: thinking\ndata: {"answer":"R"}\n\nevent: text\ndata: {"answer":"A 1"}' }],
  [
    "chosen kinds",
    {
      events: [
        { is: "status", answer: "S" },
        { is: "say", answer: "A 1" },
      ],
    },
    { events: { kind: "is", answer: "say" } },
  ],
  ["growing events", { events: [{ answer: "A" }, { answer: "A 1" }] }, { events: { cumulative: true } }],
  ["plain events", { events: ["A", " ", "1", "[DONE]"] }, { answer: "" }],
  ["JSON lines", lines({ m: { c: "A" }, done: false }, { m: { c: " 1" }, done: true }), { answer: "m.c" }],
  ["plain text", { text: "A 1" }, { answer: "" }],
])("an answer is read from %s", async (_, sent, settings) => {
  expect((await answerTo(sent, settings)).text).toBe("A 1");
});

test.each<[Sent, RegExp, object?]>([
  [{ json: { reply: "A" } }, /no text at "answer".*"reply"/],
  [{ json: { answer: { text: "A" } } }, /no text at "answer"/],
  [{ json: { message: "Hello", reply: "A" } }, /no text at "answer".*"reply"/],
  [{ events: [{ reply: "A" }] }, /no text at "answer"/],
  [{ json: { answer: "", error: "index offline" } }, /index offline/],
  [{ events: [{ answer: "A" }, { type: "error", message: "index offline" }] }, /index offline/],
  [{ events: [{ answer: "A" }] }, /cut the stream off/, { events: { done: "end" } }],
  [{ events: [{ answer: "A" }, '{"answ'] }, /malformed JSON/],
  [
    { ...lines({ answer: "A", done: false }), headers: { "content-type": "application/x-ndjson" } },
    /cut the stream off/,
  ],
  [lines({ answer: "A", done: false }, { answer: "B", done: false }), /cut the stream off/],
  [
    { text: "<html><title>Sign in</title></html>", headers: { "content-type": "text/html" } },
    /web page/,
    { answer: "" },
  ],
])("%j is an error", async (sent, message, settings) => {
  await expect(answerTo(sent, settings)).rejects.toThrow(message);
});

test("a server that has marked the end of one stream must mark the next", async () => {
  const server = await serve(() => ({
    events: [{ answer: "A" }, ...(server.requests.length === 1 ? ["[DONE]"] : [])],
  }));
  const ask = await open({ settings: { kind: "http", url: server.url } });
  await ask();
  await expect(ask()).rejects.toThrow("cut the stream off");
});

describe("corestory", () => {
  const conversations = "/api/projects/5/chat/conversations/";
  const done = { type: "done", seq: 99, delta: "" };

  async function coreStory(reply: Parameters<typeof serve>[0], maxRetries = 0) {
    let opened = 0;
    const server = await serve((request, response) =>
      request.path === conversations ? { status: 201, json: { id: ++opened } } : reply(request, response),
    );
    return {
      ...server,
      ask: await open({ flags: { projectId: "5", apiBase: server.url }, token: "jwt", policy: { maxRetries } }),
    };
  }

  test("tokens are joined in order, without other events, from a stream left open", async () => {
    const events = [
      { event_type: "plan", delta: "P", seq: 0 },
      { event_type: "reasoning", delta: "R", seq: 1 },
      { delta: "lo", seq: 3 },
      { type: "token", delta: "Hel", seq: 2 },
      { type: "streaming_done", delta: "", seq: 4 },
    ];
    const { ask, requests } = await coreStory((_, response) => {
      response
        .writeHead(200, { "content-type": "text/event-stream" })
        .write(`${eventStream(events)}event: done\ndata: {}\n\n`);
      return undefined;
    });
    expect(await ask(AWKWARD)).toMatchObject({ text: "Hello", reasoning: "R" });
    expect(requests[1]).toMatchObject({
      path: `${conversations}1/messages`,
      json: { query: AWKWARD },
      headers: { authorization: "Bearer jwt" },
    });
  });

  test("each question and each retry gets a fresh conversation", async () => {
    const { ask, requests } = await coreStory(
      ({ path }) => ({ events: [{ delta: "A", seq: 1 }, ...(path.includes("/1/") ? [] : [done])] }),
      1,
    );
    expect([(await ask()).text, (await ask()).text]).toEqual(["A", "A"]);
    expect(requests.map(({ path }) => path.slice(conversations.length))).toEqual([
      "",
      "1/messages",
      "",
      "2/messages",
      "",
      "3/messages",
    ]);
  });

  test("an error event is an error, even after text", async () => {
    const { ask } = await coreStory(() => ({
      events: [{ delta: "A" }, { event_type: "error", error_message: "LLM down" }, done],
    }));
    await expect(ask()).rejects.toThrow("conversations/*/messages reported an error: LLM down");
  });

  test("a correction replaces the streamed text", async () => {
    const { ask } = await coreStory(() => ({
      events: [{ delta: "A", seq: 1 }, { type: "synthesis_corrected", delta: "B", seq: 2 }, done],
    }));
    expect((await ask()).text).toBe("B");
  });

  test("opening conversations does not hide that no question is ever answered", async () => {
    const { ask } = await coreStory(() => ({ status: 502 }));
    for (let row = 1; row < 10; row++) await expect(ask(`Q${row}`)).rejects.toMatchObject({ name: "HttpError" });
    await expect(ask("Q10")).rejects.toMatchObject({ name: "FatalError" });
  });
});
