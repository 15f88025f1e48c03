"""Checks ludolab's rules against OpenSpiel's `maedn`, throw by throw.

The games that `ludo replay` prints under `madn` with `start_out=0` are fed to OpenSpiel. The two
must agree on the player to move, the set of legal moves, and when and by whom each game is won.

Usage: python scripts/witness_openspiel.py [--ludo PATH] [--games N]   (needs `pip install open_spiel`)
"""

import argparse
import itertools
import json
import subprocess
import sys
from collections.abc import Iterable
from typing import Any

import pyspiel

PASS, ENTER, FIRST_MOVE = 0, 1, 2
TABLE = ["random", "chaser", "random", "fast"]


class Disagreement(Exception):
    """The two programs differ."""


def action(position: int | None) -> int:
    """OpenSpiel's action for the move of the piece at `position`."""
    if position is None:
        return PASS
    return ENTER if position == -1 else FIRST_MOVE + position


def expect(what: str, ours: object, theirs: object, throw: dict[str, Any]) -> None:
    if ours != theirs:
        raise Disagreement(f"{what}: ludolab has {ours}, OpenSpiel has {theirs}, at {throw}")


def check_game(game: Any, throws: Iterable[dict[str, Any]]) -> int:
    """Follows one game, and returns its number of throws."""
    state = game.new_initial_state()
    for throw in throws:
        expect("game over", False, state.is_terminal(), throw)
        state.apply_action(throw["die"] - 1)
        expect("player to move", throw["seat"], state.current_player(), throw)
        # OpenSpiel accepts illegal actions silently, so the whole sets are compared.
        legal = {action(position) for position in throw["legal"]} or {PASS}
        expect("legal moves", legal, set(state.legal_actions()), throw)
        state.apply_action(action(throw["from"]))
    expect("game over", True, state.is_terminal(), throw)
    returns = state.returns()
    expect("winner", throw["seat"], returns.index(max(returns)), throw)
    return int(throw["throw"])


def check_table(ludo: str, players: int, games: int, settings: list[str]) -> int:
    """Checks `games` games, and returns their number of throws."""
    command = [ludo, "replay", *TABLE[:players], "--rules=madn", "--set=start_out=0", "--first=0"]
    command += [f"--set={setting}" for setting in settings]
    command += [f"--seed={players}", f"--games={games}", "--json"]
    lines = subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines()
    game = pyspiel.load_game("maedn", {"players": players})
    by_game = itertools.groupby(map(json.loads, lines), key=lambda throw: throw["game"])
    lengths = [check_game(game, throws) for _, throws in by_game]
    if len(lengths) != games:
        raise Disagreement(f"asked for {games} games, but got {len(lengths)}")
    return sum(lengths)


def main() -> int:
    parser = argparse.ArgumentParser(description="Checks ludolab against OpenSpiel's maedn.")
    parser.add_argument("--ludo", default="target/release/ludo", help="the program to check")
    parser.add_argument("--games", type=int, default=400, help="games per number of players")
    args = parser.parse_args()
    try:
        for players in (2, 3, 4):
            throws = check_table(args.ludo, players, args.games, [])
            print(f"{players} players: {args.games} games and {throws:,} throws agree")
    except Disagreement as disagreement:
        print(disagreement, file=sys.stderr)
        return 1
    try:
        check_table(args.ludo, 2, 20, ["jump_in_home=false"])
    except Disagreement:
        print("control: a deliberately wrong rule is caught")
        return 0
    print("control: a deliberately wrong rule went unnoticed", file=sys.stderr)
    return 1


if __name__ == "__main__":
    sys.exit(main())
