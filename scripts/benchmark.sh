#!/usr/bin/env bash
# Prints every table of docs/performance.md, in one run. Use a quiet machine; it takes about ten minutes.
set -euo pipefail
cd "$(dirname "$0")/.."

# The program, the module and the benchmark share one build, which is that of a release except that a panic unwinds.
env -u LUDO scripts/python_env.sh library >&2
target/venv/bin/pip install --quiet --disable-pip-version-check ludopy==1.5.0 opencv-python-headless >&2
cargo bench --quiet --profile library --bench engines
target/venv/bin/python scripts/benchmark_commands.py target/library/ludo
target/venv/bin/python scripts/benchmark_python.py target/library/ludo
