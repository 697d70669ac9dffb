"""How long the command-line tools take, start-up included."""

import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.figures import show
from bot.records import write_record
from tests.support.positions import played_out, positions


def timed(name, *arguments, module=("-m", "bot")):
    began = time.perf_counter()
    subprocess.run([sys.executable, *module, *map(str, arguments)], check=True, capture_output=True)
    show(name, f"{time.perf_counter() - began:.2f} s")


def records(path, rounds):
    path.write_text("".join(f"{write_record(round_)}\n" for round_ in rounds))
    return path


def main(folder):
    timed("Baseline: Python doing nothing", module=("-c", "pass"))
    timed("--help", "--help")
    for count in (1, 2000):
        timed(
            f"replay, {count} rounds",
            "replay",
            records(folder / "r", map(played_out, range(count))),
        )
    for level, count in (("easy", 1), ("hard", 1), ("hard", 2000), ("expert", 1), ("expert", 100)):
        unfinished = (list(positions(seed))[seed % 40] for seed in range(count))
        file = records(folder / "r", unfinished)
        timed(f"replay --advise {level}, {count} records", "replay", file, "--advise", level)
    for pairs in (10, 1000):
        timed(
            f"arena hard easy, {pairs} pairs",
            "arena",
            "hard",
            "easy",
            "--pairs",
            pairs,
            "--folder",
            folder,
        )
    timed("demo --auto", "demo", "--auto")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(Path(folder))
