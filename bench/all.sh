#!/usr/bin/env bash
# Every side-by-side benchmark, in one run on the same cores. See docs/performance.md for the peers.
set -euo pipefail
cd "$(dirname "$0")/.."

# A network namespace leaves loopback and nothing else, since promptfoo calls out even with telemetry off.
loopback_only() { unshare --map-root-user --net sh -c 'ip link set lo up && exec "$@"' sh "$@"; }

loopback_only node_modules/.bin/jiti bench/promptfoo.ts
loopback_only node_modules/.bin/jiti bench/ui.ts 10000
