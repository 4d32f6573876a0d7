import { once } from "node:events";
import { withStore } from "../../app/project.ts";
import { whole } from "../../app/settings/values.ts";
import { InputError } from "../../core/errors.ts";
import { serveViewer } from "../../server/serve.ts";
import type { Call } from "../call.ts";
import { print, printJson } from "../output.ts";
import { STATUS, type Status } from "../status.ts";

export async function main({ project, flags }: Call<{ port?: string }>): Promise<Status> {
  const port = whole(0, 65_535).optional().safeParse(flags.port);
  if (!port.success) throw new InputError("--port: give a whole number from 0 to 65535.");
  return withStore(project, async (database) => {
    const { url, close } = await serveViewer(project, database, port.data);
    if (flags.json) printJson({ url });
    else print(`Open ${url} in your browser. Ctrl-C stops the server.`);
    if (!project.signal.aborted) await once(project.signal, "abort");
    await close();
    return STATUS.ok;
  });
}
