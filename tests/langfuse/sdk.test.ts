import { LangfuseClient } from "@langfuse/client";
import { LangfuseSpanProcessor } from "@langfuse/otel";
import { NodeTracerProvider } from "@opentelemetry/sdk-trace-node";
import { expect, test } from "vitest";
import { golden, langfuseProject } from "../support/langfuse-project.ts";
import { hasSpec, specFaults } from "../support/langfuse-spec.ts";

/** Attributes that describe the experiment, with dotted metadata keys folded into their parent. */
const keysOf = (span) =>
  [...new Set(Object.keys(span.attributes).map((key) => key.replace(/(metadata)\..*/, "$1")))]
    .filter((key) => !key.startsWith("langfuse.internal."))
    .sort();

test("the official SDK sends the same experiment as we do", async () => {
  const content = golden(1);
  const { cli, fake } = await langfuseProject({ "d.json": content }, { mode: "v3" });
  await cli("dataset load d.json --langfuse");
  await cli("run --dataset support/ports --langfuse --name ours");
  const ourCount = fake.requests.length;

  const { LANGFUSE_PUBLIC_KEY: publicKey, LANGFUSE_SECRET_KEY: secretKey } = fake.env;
  const account = { publicKey, secretKey, baseUrl: fake.url };
  const provider = new NodeTracerProvider({ spanProcessors: [new LangfuseSpanProcessor(account)] });
  provider.register();
  const dataset = await new LangfuseClient(account).dataset.get("support/ports");
  await dataset.runExperiment({
    name: "theirs",
    metadata: { target: "recorded" },
    task: async () => content.items[0].answer,
    evaluators: [async () => ({ name: "passed", value: 1, dataType: "BOOLEAN" })],
    runEvaluators: [async () => ({ name: "pass_rate", value: 1, dataType: "NUMERIC", comment: "1 of 1" })],
  });
  await provider.shutdown();

  const [ours, theirs] = fake.state.spans;
  expect(keysOf(ours)).toEqual(keysOf(theirs));
  const alike = ["environment", "observation.type", "observation.input", "observation.output"];
  for (const key of [...alike, "experiment.dataset.id", "experiment.item.id", "experiment.item.expected_output"]) {
    expect(ours.attributes[`langfuse.${key}`]).toBe(theirs.attributes[`langfuse.${key}`]);
  }
  expect([ours.name, ours.kind, ours.parentSpanId]).toEqual([theirs.name, theirs.kind, theirs.parentSpanId]);

  const fields = (body) => Object.keys(body).sort();
  const [ourLink, theirLink] = fake.posts("/dataset-run-items");
  expect(fields(ourLink.json)).toEqual(fields(theirLink.json));
  expect(ourLink.headers.authorization).toBe(theirLink.headers.authorization);
  const events = fake.posts("/ingestion").flatMap(({ json }) => json.batch);
  for (const name of ["passed", "pass_rate"]) {
    const [our, their] = events.filter(({ body }) => body.name === name);
    expect([fields(our), fields(our.body), our.type]).toEqual([fields(their), fields(their.body), their.type]);
  }
  const routes = (requests) => new Set(requests.filter(({ method }) => method === "POST").map(({ path }) => path));
  expect([...routes(fake.requests.slice(0, ourCount))]).toEqual(
    expect.arrayContaining([...routes(fake.requests.slice(ourCount))]),
  );
});

test.skipIf(!hasSpec)("the fake holds requests against Langfuse's OpenAPI file", () => {
  const faults = (method, route, query, body?) => specFaults(method, route, new URLSearchParams(query), body).join();
  expect(faults("GET", "/experiments", "page=1")).toBe("unknown page,missing fromStartTime");
  expect(faults("POST", "/dataset-items", "", { datasetName: "d", status: "GONE" })).toContain("status");
  const event = { id: "1", type: "score-create", timestamp: "2027-01-01T00:00:00Z", body: { name: "n", value: true } };
  expect(faults("POST", "/ingestion", "", { batch: [event] })).not.toBe("");
});
