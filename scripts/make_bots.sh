#!/bin/sh
# Makes the five `tuned` strategies, the weights of `expert` and the networks of `champion` again, byte for byte, in the folder given.
# It takes about fifty minutes on 2 cores.
set -eu
ludo=${LUDO:-ludo}
out=${1:?usage: scripts/make_bots.sh FOLDER}
mkdir -p "$out/networks"

"$ludo" tune --against random --against textbook --against capture-then-lead \
    --games 60M --seed 1 --out "$out/tuned.toml"
"$ludo" tune --discover --against random --against tuned --games 50M --seed 1 --out "$out/expert.toml"
# In teams the plain built-ins lose nearly every game, which leaves nothing to tune by.
for rules in partners pachisi; do
    "$ludo" tune capture-then-lead --rules "$rules" --against "$(dirname "$0")/../examples/strategies/strict-list.toml" \
        --games 4M --seed 1 --out "$out/tuned-$rules.toml"
done
for game in points:10M sorry:2M; do
    "$ludo" tune capture-then-lead --rules "${game%:*}" --against random --against capture-then-lead \
        --games "${game#*:}" --seed 1 --out "$out/tuned-${game%:*}.toml"
done
for rules in classic madn; do
    "$ludo" train --rules "$rules" --games 150k --seed 1 --out "$out/networks/$rules.net"
done
for rules in home-straight trouble indian danish; do
    "$ludo" train --rules "$rules" --games 30k --seed 1 --out "$out/networks/$rules.net"
done
