"""The command line. Each command imports what it needs when it runs, so that all start quickly."""

import argparse
import asyncio
import logging
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from bot.errors import HostError
from bot.levels import Level


def main() -> None:
    arguments = _parser().parse_args()
    logging.basicConfig(
        level=logging.ERROR if arguments.run is _demo else logging.INFO,
        format="%(asctime)s %(levelname)s %(name)s: %(message)s",
    )
    try:
        arguments.run(arguments)
    except HostError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except (OSError, ImportError, MemoryError) as error:
        sys.exit(_cause(error))


def _cause(error: BaseException) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"Cannot use {error.filename or 'a file'}: {error.strerror}."
    # A library that fails to load wraps the system's own reason in several layers of advice.
    while error.__cause__ or error.__context__:
        error = error.__cause__ or error.__context__ or error
    if isinstance(error, MemoryError) or "failed to map segment" in str(error):
        return "Out of memory. If there is a limit (ulimit -v), the AI needs it to be 1 GB or more."
    return f"Cannot load a library: {error}"


def _serve(arguments: argparse.Namespace) -> None:
    from bot.config import load_settings
    from bot.host import serve

    asyncio.run(serve(load_settings()))


def _demo(arguments: argparse.Namespace) -> None:
    _need("simcord", extra="demo")
    from bot.demo.terminal import run_demo

    asyncio.run(run_demo(auto=arguments.auto))


def _replay(arguments: argparse.Namespace) -> None:
    from bot.replay import adviser, replay

    if arguments.explain and not arguments.advise:
        raise HostError("--explain needs --advise LEVEL.")
    with sys.stdin.buffer if arguments.file == "-" else Path(arguments.file).open("rb") as records:
        advise = None
        if arguments.advise:
            advise = adviser(Level(arguments.advise), arguments.seed, explains=arguments.explain)
        sys.exit(0 if replay(records, sys.stdout, advise) else 1)


def _arena(arguments: argparse.Namespace) -> None:
    from bot.lab import arena
    from bot.records import read_rules

    if any(name.startswith("ismcts") for name in (arguments.first, arguments.second)):
        _need("pyspiel", extra="arena")
    try:
        rules = read_rules(arguments.rules)
    except ValueError as error:
        raise HostError(f"Bad --rules: {error}") from None
    match = arena.Match(
        *(arguments.first, arguments.second, rules, arguments.seed),
        solo=arguments.solo,
        whole_games=arguments.games,
        rollouts=arguments.rollouts,
    )
    print(arena.run(match, arguments.pairs, arguments.folder, arguments.workers))


def _train(arguments: argparse.Namespace) -> None:
    _need("torch", extra="train")
    from bot.lab.training import Plan, train

    given = {name: value for name, value in vars(arguments).items() if value is not None}
    del given["run"]
    print(f"The weights are in {train(Plan(**given))}")


def _backup(arguments: argparse.Namespace) -> None:
    from bot.config import load_settings
    from bot.store.backup import back_up

    back_up(load_settings().hearts_database, arguments.file)
    print(f"Copied the database to {arguments.file}")


def _rebuild_ratings(arguments: argparse.Namespace) -> None:
    from bot.config import load_settings
    from bot.host import rebuild_ratings

    print(f"Ratings rebuilt: {asyncio.run(rebuild_ratings(load_settings()))}")


def _need(module: str, extra: str) -> None:
    if not find_spec(module):
        raise HostError(f'This needs the {extra} extra. In the project: pip install ".[{extra}]"')


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("must be a whole number, 1 or more")
    return int(text)


def _positive_number(text: str) -> float:
    with suppress(ValueError):
        if float(text) > 0:
            return float(text)
    raise argparse.ArgumentTypeError("must be a number above 0")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="discord-hearts", description="Hearts for Discord. With no command, runs the bot."
    )
    parser.set_defaults(run=_serve)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    def command(
        name: str, run: Callable[[argparse.Namespace], None], purpose: str
    ) -> Callable[..., argparse.Action]:
        subparser = commands.add_parser(name, help=purpose, description=purpose)
        subparser.set_defaults(run=run)
        return subparser.add_argument

    levels = [level.value for level in Level]

    add = command("demo", _demo, "play in the terminal, against an offline Discord")
    add("--auto", action="store_true", help="play one game unattended")

    add = command("replay", _replay, "score and check records, one a line")
    add("file", help="- for standard input")
    add("--advise", choices=levels, help="add this level's move to unfinished records")
    add("--explain", action="store_true", help="add why, as a hint would")
    add("--seed", type=int, help="give each view the same advice every time")

    add = command("arena", _arena, "measure one player against another")
    add("first", help=f"{', '.join(levels)}, ismcts[:SIMULATIONS], or a command like replay's")
    add("second", help="likewise")
    add("--pairs", type=_positive, default=200, help="deals, each played from every side (200)")
    add("--seed", type=int, default=0)
    add("--rules", default="{}", help='as in a record, such as \'{"mode": "plus"}\'')
    add("--solo", action="store_true", help="the first takes one seat against the rest")
    add("--games", action="store_true", help="whole games, not single rounds")
    add("--rollouts", type=_positive, help="the expert's search budget")
    add("--workers", type=_positive, default=os.process_cpu_count(), help="processes (one a core)")
    add("--folder", type=Path, default=Path("arena"), help="where pairs are saved (arena)")

    add = command("train", _train, "train the network by self-play; run it again to resume")
    add("--rounds", type=_positive, help="how many to play in all")
    add("--minutes", type=_positive_number, help="or for how long, if that is sooner")
    add("--folder", type=Path, help="for the checkpoint and the weights (checkpoints)")
    add("--start-from", type=Path, help="weights to begin with, instead of random ones")
    add("--width", type=_positive, help="of a network that starts from random weights (256)")
    add("--learning-rate", type=float, nargs=2, metavar=("START", "END"))
    add("--entropy", type=float, nargs=2, metavar=("START", "END"), help="the entropy bonus")
    add("--seed", type=_positive)

    add = command("backup", _backup, "copy the database, even while the bot runs")
    add("file", type=Path)

    command("rebuild-ratings", _rebuild_ratings, "work out all ratings again; stop the bot first")
    return parser


if __name__ == "__main__":
    main()
