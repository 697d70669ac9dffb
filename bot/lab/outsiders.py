"""Players that are not ours: OpenSpiel's ISMCTS, and programs that speak the replay protocol."""

import json
import shlex
import subprocess
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from bot.engine.cards import Card, each, rank_of, read_cards, suit_of
from bot.engine.round import Round
from bot.engine.rules import Direction, Mode, Moon, Rules
from bot.engine.seats import Seat
from bot.errors import HostError
from bot.records import write_record

ANSWER_SECONDS = 60
UCT_C = 10

_SPIEL_SUITS = (0, 1, 3, 2)  # it has hearts before spades
_SPIEL_DIRECTIONS = (Direction.HOLD, Direction.LEFT, Direction.ACROSS, Direction.RIGHT)


class NoAnswer(Exception):
    """An outside player stalled, died or answered nonsense. The arena drops the pair."""


class Program:
    """It is sent whole records, hidden hands included, and is trusted not to look."""

    def __init__(self, command: str) -> None:
        self._command = command
        self._reader = ThreadPoolExecutor(1)
        self._process: subprocess.Popen[str] | None = None

    def __call__(self, round_: Round, seat: Seat) -> tuple[Card, ...]:
        process = self._process = self._process or self._start()
        assert process.stdin and process.stdout
        try:
            print(write_record(round_), file=process.stdin, flush=True)
            answer = self._reader.submit(process.stdout.readline).result(ANSWER_SECONDS)
            return read_cards(json.loads(answer)["advice"])
        except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
            process.kill()
            process.wait()
            self._process = None
            raise NoAnswer(f"{self._command!r} gave no advice ({error!r})") from None

    def _start(self) -> subprocess.Popen[str]:
        try:
            arguments = shlex.split(self._command)
            pipe = subprocess.PIPE
            return subprocess.Popen(arguments, stdin=pipe, stdout=pipe, text=True)
        except (OSError, ValueError, IndexError) as error:
            raise HostError(
                f"{self._command!r} is not a level, ismcts or a command that runs: {error}"
            ) from None


class Ismcts:
    def __init__(self, rules: Rules, simulations: int, seed: int) -> None:
        import pyspiel

        self._game = spiel_game(rules)
        evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
        # By default it would draw its move at random by visits, which is much weaker.
        most_visited = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
        self._bot = pyspiel.ISMCTSBot(
            seed, evaluator, UCT_C, simulations, final_policy_type=most_visited
        )

    def __call__(self, round_: Round, seat: Seat) -> tuple[Card, ...]:
        public = round_.public
        if public.direction not in _SPIEL_DIRECTIONS:
            raise HostError("OpenSpiel has no scatter pass.")
        if not public.is_passing:
            return (from_spiel(self._bot.step(spiel_state(self._game, round_))),)
        # It can crash when asked for a pass after another seat's, so it passes first, as seat 0.
        turned = round_.dealt[seat:] + round_.dealt[:seat]
        state = spiel_state(self._game, Round.deal(public.rules, turned, public.direction))
        picks = []
        for _ in range(3):
            picks.append(self._bot.step(state))
            state.apply_action(picks[-1])
        return tuple(map(from_spiel, picks))


def spiel_game(rules: Rules) -> Any:
    import pyspiel

    if rules.mode is not Mode.CLASSIC or rules.moon is not Moon.ADD or rules.sides != 4:
        raise HostError("OpenSpiel plays only classic Hearts, for four, with moons that add.")
    switches = {
        "qs_breaks_hearts": rules.queen_breaks_hearts,
        "no_pts_on_first_trick": not rules.first_trick_points,
        "jd_bonus": rules.jack_of_diamonds,
    }
    return pyspiel.load_game("hearts", switches)


def spiel_state(game: Any, round_: Round) -> Any:
    state = game.new_initial_state()
    state.apply_action(_SPIEL_DIRECTIONS.index(round_.public.direction))
    hands = [each(hand) for hand in round_.dealt]
    dealt = [hands[seat][i] for i in range(13) for seat in range(4)]
    passed = [card for cards in round_.passes for card in cards]
    for card in dealt + passed + [card for _, card in round_.public.plays]:
        state.apply_action(to_spiel(card))
    return state


def to_spiel(card: Card) -> int:
    return 4 * rank_of(card) + _SPIEL_SUITS[suit_of(card)]


def from_spiel(action: int) -> Card:
    return 13 * _SPIEL_SUITS.index(action % 4) + action // 4
