"""A tournament while the bot is killed and requests fail."""

import argparse
import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.figures import show
from tests.support.loopback.tournament import run_tournament

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=200)
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--rounds", type=int, default=2)
    with TemporaryDirectory() as folder:
        counts = asyncio.run(run_tournament(Path(folder), **vars(parser.parse_args())))
    for name, count in sorted(counts.items()):
        show(name, count)
    print("Every check held.")
