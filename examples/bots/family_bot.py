"""A bot for Pachisi and Sorry!. It plays as `capture-then-lead` does; edit `score` to make it yours.

ludo run "cmd:python3 examples/bots/family_bot.py" random --rules sorry --games 1k
"""

import json
import sys
from typing import Any


def score(choice: dict[str, Any]) -> int:
    return int(100 * choice["features"]["captures"] + choice["features"]["progress"])


def choose(decision: dict[str, Any]) -> int:
    """The index of a choice."""
    scores = [score(choice) for choice in decision["choices"]]
    best = [index for index, scored in enumerate(scores) if scored == max(scores)]
    return best[int(decision["tie_break"]) % len(best)]


def main() -> None:
    for line in sys.stdin:
        message = json.loads(line)
        reply: dict[str, Any]
        if message["type"] == "hello":
            reply = {"protocol": 3, "features": ["captures", "progress"]}
        else:
            reply = {"choices": [choose(decision) for decision in message["decisions"]]}
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
