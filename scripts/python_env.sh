#!/usr/bin/env bash
# Builds the program and the Python module, and installs the module and the tools in target/venv.
# The argument is the Cargo profile: dev, the default, or library, which is optimised. LUDO may name a program that is built already.
set -euo pipefail
cd "$(dirname "$0")/.."
profile=${1:-dev}

[ -x target/venv/bin/pip ] || python3 -m venv target/venv
target/venv/bin/pip install --quiet --disable-pip-version-check --requirement scripts/requirements.txt
[ -n "${LUDO:-}" ] || cargo build --quiet --locked --profile "$profile" --workspace --exclude "ludolab-web*" --bin ludo
rm -rf target/wheels
target/venv/bin/maturin build --quiet --locked --profile "$profile" --manifest-path python/Cargo.toml \
    --interpreter target/venv/bin/python --out target/wheels
target/venv/bin/pip install --quiet --disable-pip-version-check --force-reinstall --no-deps target/wheels/*.whl
