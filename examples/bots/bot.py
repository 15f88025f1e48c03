"""A bot for Ludo, Parchís and Parcheesi. It plays as `chaser` does; edit `score` to make it yours.

ludo run "cmd:python3 examples/bots/bot.py" random --games 10k
"""

import json
import sys
from typing import Any

WEIGHTS = {"captures": 20, "targets_after": 1, "targets_before": -1}


def score(move: dict[str, Any]) -> float:
    return float(sum(WEIGHTS[name] * value for name, value in move["features"].items()))


def choose(decision: dict[str, Any]) -> Any:
    """The position of the piece to move, and with a hand the value to play."""
    scores = [score(move) for move in decision["moves"]]
    top = max(scores)
    best = [move for move, scored in zip(decision["moves"], scores, strict=True) if scored == top]
    move = best[decision["tie_break"] % len(best)]
    return [move["from"], move["value"]] if "hand" in decision else move["from"]


def main() -> None:
    for line in sys.stdin:
        message = json.loads(line)
        reply: dict[str, Any]
        if message["type"] == "hello":
            reply = {"protocol": 4 if message["protocol"] == 4 else 1, "features": list(WEIGHTS)}
        else:
            reply = {"moves": [choose(decision) for decision in message["decisions"]]}
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
