#!/usr/bin/env bash
# Trains with Stable-Baselines3. It is apart from the other tests because PyTorch takes gigabytes to install.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/python_env.sh
target/venv/bin/pip install --quiet --disable-pip-version-check "$(echo target/wheels/*.whl)[sb3]"
target/venv/bin/pytest --quiet python/tests/sb3 "$@"
