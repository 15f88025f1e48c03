"""A bot that plays well until it meets a six in game FROM_GAME or later, and then misbehaves.

Usage: faulty_bot.py FAULT [FROM_GAME]. It stops misbehaving once a file named `cured` exists.
"""

import itertools
import json
import os
import random
import subprocess
import sys
import time

fault = sys.argv[1]
from_game = int(sys.argv[2]) if len(sys.argv) > 2 else 0
asked = itertools.count()
helper = subprocess.Popen(["sleep", "600"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
with open("pids", "a") as pids:
    pids.write(f"{os.getpid()}\n{helper.pid}\n")


def choose(decision):
    legal = [move["from"] for move in decision["moves"]]
    if fault == "unseeded":
        return random.choice(legal)
    if fault == "tired" and next(asked) > 2000:
        return 99
    if decision["game"] >= from_game and decision["die"] == 6 and not os.path.exists("cured"):
        if fault == "crash":
            sys.exit(7)
        if fault == "hang":
            open("hanging", "w").close()
            time.sleep(600)
        if fault == "garbage":
            print("thinking...", flush=True)
        if fault == "flood":
            print("x" * 2_000_000, end="", flush=True)
        if fault == "illegal":
            return 99
    return max(legal)


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "hello":
        print(json.dumps({"protocol": 2 if fault == "future" else 1}), flush=True)
    else:
        print(
            json.dumps({"moves": [choose(decision) for decision in message["decisions"]]}),
            flush=True,
        )
if fault == "linger":
    time.sleep(600)
