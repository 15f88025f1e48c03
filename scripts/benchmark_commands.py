"""Times whole commands on all cores, and measures what subtracting luck is worth. Prints Markdown tables."""

import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
COMMANDS = [
    "run random random random random --games 1M",
    "run random random random random --games 20M",
    "run champion tuned tuned tuned --games 24k",
    "run benches/rollouts.toml tuned --games 200",
    'run "cmd:python3 examples/bots/bot.py" tuned tuned tuned --games 6000',
    "compare avoid-danger-zone chaser",
    "tournament",
    "tune --against random",
    "luck",
    "sweep chaser random --players 4 --vary captures=1..1000 --games 10k",
    "replay tuned --players 4 --games 2000 --out moves.csv",
]
JUDGED = [
    "run champion tuned tuned tuned",
    "run champion textbook textbook textbook",
    "run champion random random random",
    "run champion random",
    "run random chaser six-enters-first avoid-danger-zone",
    "compare champion tuned --against textbook",
]


def measure(ludo: Path, command: str) -> tuple[float, float, str]:
    """Seconds, the most megabytes that the program or any bot held, and what it printed."""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as printed:
        for shared in ("benches", "examples"):
            Path(folder, shared).symlink_to(ROOT / shared)
        line = [str(ludo), *shlex.split(command), "--seed=1"]
        start = time.perf_counter()
        process = subprocess.Popen(line, cwd=folder, stdout=printed, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        if status:
            sys.exit(f"`ludo {command}` failed")
        printed.seek(0)
        return seconds, usage.ru_maxrss / 1024, printed.read()


def main() -> None:
    ludo = Path(sys.argv[1]).resolve()
    print("\n| `ludo … --seed 1` | seconds | MB |\n|---|---|---|")
    for command in COMMANDS:
        seconds, megabytes, _ = measure(ludo, command)
        print(f"| `{command}` | {seconds:.1f} | {megabytes:.0f} |", flush=True)
    print("\n| `ludo … --subtract-luck --games 960 --seed 1` | a game is worth | ms a game |\n|---|---|---|")
    for command in JUDGED:
        seconds, _, printed = measure(ludo, f"{command} --subtract-luck --games 960 --json")
        found = json.loads(printed)
        worth = found["luck_subtracted"]["game_worth"]
        print(f"| `{command}` | {worth:.1f} | {1000 * seconds / found['games']:.1f} |", flush=True)


if __name__ == "__main__":
    main()
