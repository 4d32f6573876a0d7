import { networkInterfaces } from "node:os";

/** The command that starts promptfoo, from the variable PROMPTFOO. */
export const peer: readonly string[] | undefined = process.env.PROMPTFOO?.split(" ");

if (peer && Object.values(networkInterfaces()).some((addresses) => addresses?.some(({ internal }) => !internal))) {
  throw new Error("promptfoo calls out even with telemetry off. Use bench/all.sh, which allows it loopback only.");
}

/** What `measure` needs for a promptfoo that keeps its results in the folder `state`. */
export function peerOptionsFor(state: string): { statuses: readonly number[]; env: NodeJS.ProcessEnv } {
  return {
    // 100 says that some cases failed their assertions.
    statuses: [0, 100],
    env: { PROMPTFOO_CONFIG_DIR: state, PROMPTFOO_DISABLE_TELEMETRY: "1", PROMPTFOO_DISABLE_UPDATE: "1" },
  };
}

export const PEER_ASSERTIONS = { assert: ["bleu", "rouge-n"].map((type) => ({ type, value: "{{reference}}" })) };
