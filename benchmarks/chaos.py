"""Whole games while the bot is killed, requests fail, and presses are doubled or stale."""

import argparse
import asyncio
import shutil
import sys
import time
from pathlib import Path
from tempfile import mkdtemp

from benchmarks.figures import show
from tests.support.loopback.chaos import run_chaos

SETUPS = [
    {"ai": "easy"},
    {"ai": "easy", "target": 30, "jack_of_diamonds": True},
    {"ai": "easy", "rounds": 2, "passing": "scatter"},
    {"ai": "easy", "mode": "plus"},
    {"ai": "normal", "mode": "plus"},
    {"ai": "hard", "rounds": 1},
    {"ai": "easy", "rounds": 1, "players": 6},
    {"ai": "easy", "rounds": 1, "teams": True},
    {"ai": "easy", "rounds": 2, "where": {"has_bot": False}},
]

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    began = time.time()
    folder = Path(mkdtemp(prefix="chaos-"))
    print(f"If anything fails, the bot's log and database stay in {folder}.", flush=True)
    plan = vars(parser.parse_args())
    broken, counts = asyncio.run(run_chaos(folder, setups=SETUPS, longest_life=5, **plan))
    for name, count in sorted(counts.items()):
        show(name, count)
    show("minutes", f"{(time.time() - began) / 60:.1f}")
    if broken:
        sys.exit("\n".join(broken))
    shutil.rmtree(folder)
    print("Every check held.")
