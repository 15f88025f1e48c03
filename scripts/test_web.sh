#!/usr/bin/env bash
# Builds the WebAssembly package, holds it to the program under Node, and lints and type-checks the JavaScript.
# With --built, it takes the package that is already in web/pkg.
set -euo pipefail
cd "$(dirname "$0")/.."

[ "${1:-}" = --built ] || scripts/build_web.sh
[ -n "${LUDO:-}" ] || cargo build --quiet --locked --bin ludo
cd web
npm ci --silent --no-audit --no-fund
npm test
