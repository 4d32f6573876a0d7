import { execFileSync } from "node:child_process";
import { chownSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";

const DEBIAN = "/usr/lib/postgresql";

export const PASSWORD = "planted-database-password";

/** Starts a real server of its own on loopback, from Debian's folder or from PATH. `settings` are `-c` options. */
export async function startPostgres(settings: string[] = ["fsync=off"]) {
  const bin = existsSync(DEBIAN) ? join(DEBIAN, readdirSync(DEBIAN).sort().at(-1) ?? "", "bin") : "";
  const folder = mkdtempSync(join(tmpdir(), "answerkey-postgres-"));
  // PostgreSQL refuses to run as root.
  const id = (flag: string) => Number(execFileSync("id", [flag, "nobody"]));
  const user = process.getuid?.() === 0 ? { uid: id("-u"), gid: id("-g") } : undefined;
  if (user) chownSync(folder, user.uid, user.gid);
  const call = (program: string, ...args: string[]) =>
    execFileSync(join(bin, program), ["-D", join(folder, "data"), ...args], { ...user, cwd: folder, stdio: "ignore" });

  const port = await freePort();
  const all = [`port=${port}`, "listen_addresses=127.0.0.1", `unix_socket_directories=${folder}`, ...settings];
  const start = () => call("pg_ctl", "start", "-w", "-l", "log", "-o", all.map((one) => `-c ${one}`).join(" "));
  /** As a crash would: no checkpoint, and every connection cut. */
  const crash = () => call("pg_ctl", "stop", "-w", "-m", "immediate");
  call("initdb", "-U", "answerkey", "-A", "trust", "-E", "UTF8", "--no-sync");
  start();

  const address = (name: string) => `postgres://answerkey:${PASSWORD}@127.0.0.1:${port}/${name}`;
  let count = 0;
  return {
    start,
    crash,
    pid: () => Number.parseInt(readFileSync(join(folder, "data/postmaster.pid"), "utf8"), 10),
    /** The address of a new, empty database. */
    async database() {
      const name = `test${++count}`;
      const client = new pg.Client(address("postgres"));
      await client.connect();
      await client.query(`CREATE DATABASE ${name}`).finally(() => client.end());
      return address(name);
    },
    /** Everything in a database, as text. */
    dump: (at: string) => execFileSync(join(bin, "pg_dump"), [at], { encoding: "utf8", maxBuffer: 1 << 28 }),
    remove() {
      crash();
      rmSync(folder, { recursive: true });
    },
  };
}

async function freePort() {
  const server = createServer();
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const { port } = server.address() as AddressInfo;
  await new Promise((resolve) => server.close(resolve));
  return port;
}
