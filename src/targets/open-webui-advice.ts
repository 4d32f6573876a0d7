import { isRecord } from "../core/json.ts";
import { HttpError } from "../http/failure.ts";
import { parseJson } from "../http/message.ts";
import { credentials } from "./connection.ts";
import { listCollections, listModels, OPEN_WEBUI, type OpenWebUiSpec } from "./open-webui.ts";
import type { TargetContext } from "./settings.ts";

const NEW_TOKEN =
  "Sign in to Open WebUI, and copy a token or API key from Settings > Account into OPENWEBUI_JWT_TOKEN in .env.";

/** Why Open WebUI gave no answer. It may ask the server for its models. */
export async function explainFailure(error: unknown, spec: OpenWebUiSpec, context: TargetContext): Promise<string[]> {
  const failure = httpErrorIn(error);
  if (!failure) return [];
  const { status, message } = failure;
  if (status === 401 || status === 403)
    return [tokenProblem(credentials(spec, context, OPEN_WEBUI).token, status), NEW_TOKEN];
  if (message.includes("timed out")) return ["The model may be slow to load. Allow more time with --timeout."];
  if (status === undefined) {
    return [
      "Check that Open WebUI is running, and that the host and port in OPENWEBUI_API_URL open in a browser here.",
    ];
  }
  const models = await listModels(spec, context).catch(() => undefined);
  if (!models) return ["This does not look like Open WebUI. Set OPENWEBUI_API_URL to the address of its front page."];
  if (models.length > 0 && !models.includes(spec.model ?? models[0] ?? ""))
    return [`Open WebUI offers ${models.join(", ")}.`];
  return [
    "Open WebUI accepts the token, so the fault is in the model server behind it. See Admin Settings > Connections.",
  ];
}

function httpErrorIn(error: unknown): HttpError | undefined {
  if (error instanceof HttpError) return error;
  return error instanceof Error ? httpErrorIn(error.cause) : undefined;
}

function tokenProblem(token: string | undefined, status: number): string {
  if (!token) return "No token is set.";
  if (status === 403) return "API keys are off by default, and need a permission. An administrator can enable them.";
  const claims = parseJson(Buffer.from(token.split(".")[1] ?? "", "base64url").toString());
  const expiry = new Date(isRecord(claims) ? Number(claims.exp) * 1000 : Number.NaN);
  if (expiry.getTime() < Date.now()) return `The token expired on ${expiry.toISOString().slice(0, 10)}.`;
  if (/^(?:ey|sk-)/.test(token)) return "The token is cut short, revoked, or from another Open WebUI.";
  return 'A token starts with "ey" and an API key with "sk-". This one does neither.';
}

/** `found`: the answer came with sources. Open WebUI ignores an unknown collection without a word. */
export async function checkCollections(spec: OpenWebUiSpec, context: TargetContext, found: boolean): Promise<string[]> {
  const known = await listCollections(spec, context).catch(() => undefined);
  if (!known) return [];
  const unknown = (spec.collection ?? []).filter((id) => !known.some((collection) => collection.id === id));
  if (found && unknown.length === 0) return [];
  if (spec.collection?.length && unknown.length === 0) {
    return ["The collection exists. Check that it holds files, and that the model's File Context capability is on."];
  }
  return [
    ...unknown.map((id) => `There is no collection with the id "${id}".`),
    ...known.map(({ id, name }) => `For "${name}", use --collection ${id}`),
  ];
}
