#!/usr/bin/env bash
# Sets up and runs the tests of the Python module. Arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/python_env.sh
target/venv/bin/pytest --quiet python/tests --ignore python/tests/sb3 "$@"
