#!/usr/bin/env bash
# Trains with Stable-Baselines3. It is apart from the other tests because PyTorch takes gigabytes to install.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/python_env.sh
target/venv/bin/pip install --quiet --disable-pip-version-check stable-baselines3 sb3-contrib
target/venv/bin/pytest --quiet python/tests/sb3 "$@"
