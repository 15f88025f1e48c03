"""Times ludolab from Python beside the simulators that install by name. scripts/benchmark.sh runs it.

Everything plays four random players on one thread. Cases take turns, and each keeps its best time.
A decision is a throw on which the Python caller has two or more moves to choose from.
"""

import json
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from typing import NamedTuple

import ludolab
import ludopy
import numpy as np
import pyspiel
from ludolab.gymnasium import LudoEnv, LudoVectorEnv

REPEATS = 5
TABLE = ["random"] * 4
GAMES = 3_000_000


class Done(NamedTuple):
    games: int
    decisions: int = 0


def program() -> Done:
    with tempfile.TemporaryDirectory() as scratch:
        flags = [f"--games={GAMES}", "--threads=1", "--seed=1", "--json", f"--out={scratch}/run.csv"]
        printed = subprocess.run([sys.argv[1], "run", *TABLE, *flags], check=True, capture_output=True).stdout
    return Done(json.loads(printed)["games"])


def module() -> Done:
    return Done(ludolab.run(TABLE, games=GAMES, seed=1, threads=1).games)


def vector_env() -> Done:
    env, generator, games, decisions = LudoVectorEnv(1024), np.random.default_rng(1), 0, 0
    _, info = env.reset(seed=1)
    for _ in range(1500):
        actions = (generator.random((1024, 4), np.float32) + info["action_mask"]).argmax(axis=1)
        _, _, terminated, _, info = env.step(actions)
        # A game that has ended makes no decision on its next step.
        ended = int(np.count_nonzero(terminated))
        games, decisions = games + ended, decisions + 1024 - ended
    return Done(games, decisions)


def single_env() -> Done:
    env, decisions = LudoEnv(), 0
    for game in range(1000):
        (_, info), terminated = env.reset(seed=None if game else 1), False
        while not terminated:
            _, _, terminated, _, info = env.step(random.choice(np.flatnonzero(info["action_mask"])))
            decisions += 1
    return Done(1000, decisions)


def open_spiel() -> Done:
    maedn, decisions = pyspiel.load_game("maedn", {"players": 4}), 0
    for _ in range(300):
        state = maedn.new_initial_state()
        while not state.is_terminal():
            state.apply_action(random.randrange(6))
            legal = state.legal_actions()
            decisions += len(legal) > 1
            state.apply_action(random.choice(legal))
    return Done(300, decisions)


def ludo_py() -> Done:
    decisions = 0
    for _ in range(20):
        game, is_won = ludopy.Game(), False
        while not is_won:
            legal = game.get_observation()[0][1]
            decisions += len(legal) > 1
            is_won = game.answer_observation(random.choice(legal) if len(legal) else -1)[-1]
    return Done(20, decisions)


CASES: dict[str, Callable[[], Done]] = {
    "`ludo run`": program,
    "`ludolab.run`": module,
    "`LudoVectorEnv`, 1,024 games": vector_env,
    "`LudoEnv`": single_env,
    "OpenSpiel 2.0.2, `maedn`": open_spiel,
    "LUDOpy 1.5.0": ludo_py,
}


def main() -> None:
    best = dict.fromkeys(CASES, (0.0, 0.0))
    for _ in range(REPEATS):
        for name, case in CASES.items():
            began = time.perf_counter()
            done = case()
            seconds = time.perf_counter() - began
            best[name] = max(best[name], (done.games / seconds, done.decisions / seconds))
    slowest = min(games for games, _ in best.values())
    print("\n| from Python, one thread | games a second | times the slowest | decisions a second |")
    print("|---|---|---|---|")
    for name, (games, decisions) in best.items():
        chosen = f"{decisions:,.0f}" if decisions else ""
        print(f"| {name} | {games:,.0f} | {games / slowest:,.0f}× | {chosen} |")


if __name__ == "__main__":
    main()
