"""`discord-hearts arena`: one player against another, on deals that both get to play."""

import hashlib
import json
import multiprocessing
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import cache, partial
from pathlib import Path
from random import Random
from statistics import fmean

from pydantic import BaseModel, ValidationError
from rich.console import Console
from rich.progress import Progress

from bot.ai.compiled import user_cache
from bot.ai.computer_player import ComputerPlayer
from bot.ai.network import SHIPPED_WEIGHTS, WEIGHTS_FOR_FOUR
from bot.engine.cards import Card, each
from bot.engine.faults import IllegalMove
from bot.engine.game import Game
from bot.engine.round import Move, Round, shuffled_hands
from bot.engine.rules import Rules
from bot.engine.seats import BySeat, Seat
from bot.errors import HostError
from bot.lab.outsiders import Ismcts, NoAnswer, Program
from bot.lab.statistics import estimate
from bot.levels import Aim, Level
from bot.records import describe

Player = Callable[[Round, Seat], tuple[Card, ...]]

ISMCTS_SIMULATIONS = 10_000
MOST_DROPS_IN_A_ROW = 5


@dataclass(frozen=True)
class Match:
    first: str
    second: str
    rules: Rules
    seed: int
    solo: bool = False
    """The first player takes each seat in turn, as it always does unless there are four."""
    whole_games: bool = False
    rollouts: int | None = None

    def seatings(self, pair: int) -> list[set[Seat]]:
        """The first player's seats, each time that a deal is played."""
        if self.one_against_the_rest:
            return [{seat} for seat in self.rules.seats]
        # Side by side as often as chance would have it, and with each pass direction alike.
        partner = 2 if self.rules.teams else 1 + pair // 4 % 3
        return [{0, partner}, set(self.rules.seats) - {0, partner}]

    @property
    def one_against_the_rest(self) -> bool:
        return not self.rules.teams and (self.solo or self.rules.players != 4)

    @property
    def aim(self) -> Aim:
        return Aim.WIN if self.whole_games else Aim.POINTS

    @property
    def file_name(self) -> str:
        """Differs with anything that would change the result, the weights included."""
        weights = SHIPPED_WEIGHTS.read_bytes() + WEIGHTS_FOR_FOUR.read_bytes()
        described = json.dumps(asdict(self)).encode() + weights
        return f"{hashlib.sha256(described).hexdigest()[:12]}.jsonl"


class Pair(BaseModel):
    """One deal, or one game's deals, played from every side."""

    number: int
    dropped: str | None = None
    margin: float = 0
    wins: float = 0
    cpu_seconds: float = 0
    decisions: int = 0


def run(match: Match, pairs: int, folder: Path, workers: int) -> str:
    """Play the pairs that the folder does not have yet, and report on all of them."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / match.file_name
    done = {pair.number: pair for pair in _saved_pairs(path) if pair.number < pairs}
    to_play = [number for number in range(pairs) if number not in done]
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"))
    try:
        with (
            path.open("a", encoding="utf-8") as file,
            Progress(console=Console(stderr=True)) as bar,
        ):
            task, drops = bar.add_task("Pairs", total=pairs, completed=len(done)), 0
            for pair in pool.map(partial(play_pair, match), to_play):
                bar.advance(task)
                done[pair.number] = pair
                drops = drops + 1 if pair.dropped else 0
                if drops == MOST_DROPS_IN_A_ROW:
                    raise HostError(f"Gave up after {drops} dropped pairs in a row: {pair.dropped}")
                if not pair.dropped:
                    # The line break comes first, to close a line that a kill cut short.
                    file.write("\n" + pair.model_dump_json())
                    file.flush()
    finally:
        pool.shutdown(cancel_futures=True)
    return report(match, list(done.values()))


def report(match: Match, pairs: list[Pair]) -> str:
    kept = [pair for pair in pairs if not pair.dropped]
    if not kept:
        raise HostError(f"Every pair was dropped: {pairs[-1].dropped}")
    sides = f"1 against {match.rules.players - 1}" if match.one_against_the_rest else "2 against 2"
    lines = [
        f"{match.first} against {match.second}, {sides}:"
        f" {len(kept)} pairs, {len(pairs) - len(kept)} dropped",
        f"Margin: {estimate([pair.margin for pair in kept])} points a seat a round (95%)",
    ]
    if match.whole_games:
        wins = estimate([100 * pair.wins for pair in kept])
        lines.append(f"Games won: {wins.mean:.1f}% ± {wins.half_width:.1f}")
    if match.first in list(Level):
        cpu = sum(pair.cpu_seconds for pair in kept) / sum(pair.decisions for pair in kept)
        lines.append(f"CPU for {match.first}: {1000 * cpu:.2f} ms a decision")
    return "\n".join(lines)


def play_pair(match: Match, number: int) -> Pair:
    pair, margins, wins = Pair(number=number), [], []
    first, second = (_player(match, name) for name in (match.first, match.second))

    def timed(round_: Round, seat: Seat) -> tuple[Card, ...]:
        began = time.process_time()
        cards = first(round_, seat)
        pair.cpu_seconds += time.process_time() - began
        pair.decisions += 1
        return cards

    for ours in match.seatings(number):
        players = [timed if seat in ours else second for seat in match.rules.seats]
        try:
            totals, rounds = _contest(match, number, players)
        except (NoAnswer, IllegalMove) as error:
            return Pair(number=number, dropped=describe(error))
        theirs = set(match.rules.seats) - ours
        margins.append((fmean(totals[s] for s in theirs) - fmean(totals[s] for s in ours)) / rounds)
        wins.append(
            fmean(s in ours for s, place in enumerate(match.rules.places(totals)) if place == 1)
        )
    pair.margin, pair.wins = fmean(margins), fmean(wins)
    return pair


def play_game(rules: Rules, players: list[Player], deals: Random) -> Game:
    game = Game(rules)
    while not game.is_over:
        dealt = game.deal(shuffled_hands(rules, deals))
        game = Game(rules, (*game.finished, play_round(dealt.latest, players)))
    return game


def play_round(round_: Round, players: list[Player]) -> Round:
    while round_.public.to_move:
        seat = round_.public.to_move[0]
        legal = each(round_.view(seat).legal)
        no_choice = len(legal) == 1 or round_.public.plays_itself
        round_ = round_.after(Move(seat, (legal[0],) if no_choice else players[seat](round_, seat)))
    return round_


def _contest(match: Match, number: int, players: list[Player]) -> tuple[BySeat, int]:
    """The totals, and over how many rounds."""
    deals = Random(f"{match.seed} {number}")
    if match.whole_games:
        game = play_game(match.rules, players, deals)
        return game.totals, len(game.finished)
    dealt = Round.deal(
        match.rules, shuffled_hands(match.rules, deals), match.rules.direction(number + 1)
    )
    return play_round(dealt, players).public.points, 1


@cache
def _player(match: Match, name: str) -> Player:
    kind, _, simulations = name.partition(":")
    if kind == "ismcts" and (simulations.isdecimal() or not simulations):
        return Ismcts(match.rules, int(simulations or ISMCTS_SIMULATIONS), match.seed)
    if name not in list(Level):
        return Program(name)
    player, level = _computer(), Level(name)
    player.warm_up(level)
    return lambda round_, seat: player.choose(
        round_.view(seat), level, match.seed, match.rollouts, match.aim
    )


@cache
def _computer() -> ComputerPlayer:
    return ComputerPlayer(cache=user_cache())


def _saved_pairs(path: Path) -> Iterator[Pair]:
    for line in path.read_bytes().splitlines() if path.exists() else ():
        with suppress(ValidationError):
            yield Pair.model_validate_json(line)
