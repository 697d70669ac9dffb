"""What a player could have noticed at the table.

Rollouts say what a choice leads to. A clue is the plain fact, in the player's own view, that goes
with it and can be carried to the next game. Clues choose no card.
"""

from collections.abc import Iterator
from enum import Enum, auto

from bot.ai.advice import Reason, Topic
from bot.ai.contrast import HIGH_SPADES, LOW_SPADES, QUEEN, Contrast, holders
from bot.engine.cards import SPADES, above, below, each, lowest, suit_of, whole_suit


class Clue(Enum):
    MOON_WINS_THE_GAME = auto()
    QUEEN_ENDS_THE_GAME = auto()
    GAME_CAN_END = auto()
    KEEP_A_STOPPER = auto()
    THEY_HAVE_EVERY_POINT = auto()
    NOBODY_HAS_A_POINT = auto()
    WE_HAVE_EVERY_POINT = auto()
    STRONG_HAND = auto()
    JACK_PAYS = auto()

    SHED_THE_QUEEN = auto()
    OWN_QUEEN_COULD_WIN = auto()
    QUEEN_IS_IN_THE_TRICK = auto()
    HIGH_SPADE_IS_EXPOSED = auto()
    SHED_A_HIGH_SPADE = auto()
    SPADES_GUARD_THE_QUEEN = auto()
    LOW_SPADES_GUARD = auto()
    SMOKE_THE_QUEEN_OUT = auto()

    POINTS_IN_THE_TRICK = auto()
    CANNOT_BE_BEATEN = auto()
    SOMEONE_IS_VOID = auto()
    FREE_TRICK = auto()
    DUCK_HIGH = auto()
    DUCK = auto()
    MAKE_A_VOID = auto()
    LEAD_LOW = auto()
    FOLLOW_LOW = auto()
    GIVE_POINTS_AWAY = auto()
    SHED_HIGH_CARDS = auto()


type _Clues = Iterator[tuple[Clue, object]]
"""Each with whether it fits, the most telling first."""


def clue_to(reason: Reason) -> Clue | None:
    """The first that fits what the rollouts found."""
    if not reason.difference:
        return None
    sources = {
        Topic.WINNING: (_about_the_game, _about_spades, _about_tricks),
        Topic.THEIR_MOON: (_about_their_moon,),
        Topic.OWN_MOON: (_about_our_moon,),
        Topic.JACK: (_about_the_jack,),
        Topic.QUEEN: (_about_spades, _about_tricks),
        Topic.TRICK: (_about_tricks, _about_spades),
        Topic.POINTS: (_about_tricks, _about_spades),
    }[reason.difference.topic]
    it = Contrast(reason)
    return next((clue for about in sources for clue, fits in about(it) if fits), None)


def _about_the_game(it: Contrast) -> _Clues:
    if it.trick and not it.tops(it.better):
        taker, number = it.public.trick.winner, it.public.number
        after_moon = it.totals_if(taker, it.untaken_penalties)
        is_won = it.rules.ends_game(number, after_moon) and after_moon[it.seat] == min(after_moon)
        is_shooting = it.rival_has_every_point and taker in holders(it.public)
        yield Clue.MOON_WINS_THE_GAME, is_shooting and is_won
        after_queen = it.totals_if(taker, it.trick | it.queen)
        ends_it = it.rules.target and max(after_queen) >= it.rules.target > max(it.public.totals)
        is_behind = after_queen[it.seat] > min(after_queen)
        is_dumped = it.worse & it.queen and not it.tops(it.worse)
        yield Clue.QUEEN_ENDS_THE_GAME, is_dumped and ends_it and is_behind
    yield Clue.GAME_CAN_END, any(it.public.totals)


def _about_their_moon(it: Contrast) -> _Clues:
    keeps_more = it.worse & it.rules.penalties or not it.better_is_higher
    yield Clue.KEEP_A_STOPPER, it.rival_has_every_point and keeps_more and not it.tops(it.better)
    yield Clue.THEY_HAVE_EVERY_POINT, it.rival_has_every_point
    yield Clue.NOBODY_HAS_A_POINT, not holders(it.public)


def _about_our_moon(it: Contrast) -> _Clues:
    yield Clue.WE_HAVE_EVERY_POINT, holders(it.public)
    yield Clue.STRONG_HAND, True


def _about_the_jack(it: Contrast) -> _Clues:
    yield Clue.JACK_PAYS, True


def _about_spades(it: Contrast) -> _Clues:
    yield Clue.SHED_THE_QUEEN, it.better & it.queen and not it.tops(it.better)
    yield Clue.OWN_QUEEN_COULD_WIN, it.worse & it.queen and it.tops(it.worse)
    yield Clue.QUEEN_IS_IN_THE_TRICK, it.trick & it.queen and it.better_ducks

    is_out = it.queen & it.unseen
    is_exposed = it.worse & HIGH_SPADES and it.tops(it.worse) and not it.plays_last
    yield Clue.HIGH_SPADE_IS_EXPOSED, is_out and is_exposed
    yield Clue.SHED_A_HIGH_SPADE, is_out and it.better & HIGH_SPADES

    spends_a_spade = it.worse & SPADES & ~QUEEN and not it.better & SPADES
    yield Clue.SPADES_GUARD_THE_QUEEN, it.queen & it.kept and spends_a_spade
    spends_a_low_one = it.worse & LOW_SPADES and not it.better & LOW_SPADES
    yield Clue.LOW_SPADES_GUARD, it.queen and it.kept & HIGH_SPADES and spends_a_low_one
    leads_a_low_one = it.is_lead and it.better & LOW_SPADES and not it.worse & LOW_SPADES
    yield Clue.SMOKE_THE_QUEEN_OUT, is_out and leads_a_low_one


def _about_tricks(it: Contrast) -> _Clues:
    if it.is_lead:
        yield from _about_leading(it)
    elif it.follows_suit:
        yield from _about_following(it)
    elif it.is_discard:
        costs = it.rules.face_points
        yield Clue.GIVE_POINTS_AWAY, costs(it.better) > costs(it.worse)
    suits = (whole_suit(suit_of(card)) for card in each(it.better))
    yield Clue.MAKE_A_VOID, any(suit & it.unseen and not suit & it.kept for suit in suits)
    yield Clue.SHED_HIGH_CARDS, it.better_is_higher


def _about_leading(it: Contrast) -> _Clues:
    better, worse = lowest(it.better), lowest(it.worse)
    yield Clue.CANNOT_BE_BEATEN, it.unseen & above(better) and not it.unseen & above(worse)
    yield Clue.SOMEONE_IS_VOID, it.void_is_to_come(worse) and not it.void_is_to_come(better)
    under_better, under_worse = (it.unseen & below(card) for card in (better, worse))
    yield Clue.LEAD_LOW, under_better.bit_count() < under_worse.bit_count()


def _about_following(it: Contrast) -> _Clues:
    if it.better_ducks:
        yield Clue.POINTS_IN_THE_TRICK, it.trick & it.rules.penalties
        yield Clue.SOMEONE_IS_VOID, it.void_is_to_come(lowest(it.worse))
        yield Clue.DUCK, True
    elif not it.tops(it.better):
        yield Clue.DUCK_HIGH, it.better_is_higher
    elif it.plays_last:
        is_clean = not (it.trick | it.better) & it.rules.penalties
        yield Clue.FREE_TRICK, is_clean and it.better_is_higher
    else:
        yield Clue.FOLLOW_LOW, not it.better_is_higher
