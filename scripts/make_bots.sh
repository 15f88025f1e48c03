#!/bin/sh
# Makes `tuned` and the networks of `champion` again, byte for byte, in the folder given.
# It takes about half an hour on 2 cores.
set -eu
ludo=${LUDO:-ludo}
out=${1:?usage: scripts/make_bots.sh FOLDER}
mkdir -p "$out/networks"

"$ludo" tune --against random --against textbook --against capture-then-lead \
    --games 60M --seed 1 --out "$out/tuned.toml"
for rules in classic madn; do
    "$ludo" train --rules "$rules" --games 150k --seed 1 --out "$out/networks/$rules.net"
done
for rules in home-straight trouble indian danish; do
    "$ludo" train --rules "$rules" --games 30k --seed 1 --out "$out/networks/$rules.net"
done
