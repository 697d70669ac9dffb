"""Positions to test with: written out, or generated from a seed."""

from dataclasses import replace
from random import Random

from bot.engine.cards import DECK, HEARTS, cards, each, lowest, read_cards, set_of
from bot.engine.round import Move, Round, shuffled_hands
from bot.engine.rules import STANDARD, Direction, Mode, Moon, Passing
from bot.engine.views import PublicView, SeatView, Trick

CLASSIC, PLUS = STANDARD[Mode.CLASSIC], STANDARD[Mode.PLUS]

TABLES = [{"players": 3}, {"players": 4}, {"players": 5}, {"players": 6}, {"teams": True}]

A_SUIT_EACH = tuple(0x1FFF << 13 * suit for suit in range(4))


def following(hand, trick, rules=CLASSIC, first_trick=False, played=""):
    trick = read_cards(trick)
    earlier = 0 if first_trick else cards("2C 3C 4C 5C") | cards(played)
    public = PublicView(
        rules,
        Direction.HOLD,
        1,
        (0, 0, 0, 0),
        (),
        (),
        Trick(0, trick, 4),
        earlier | set_of(trick),
        (0, 0, 0, 0),
    )
    return SeatView(public, len(trick), cards(hand), (), ())


def leading(hand, rules=CLASSIC, hearts_broken=False, played=""):
    turn = following(hand, "", rules, played=played)
    heart = 1 << lowest(HEARTS & ~turn.hand) if hearts_broken else 0
    return replace(turn, public=replace(turn.public, played=turn.public.played | heart))


def having_taken(*taken, rules=CLASSIC):
    """A finished round in which the first seats took these cards, and the last seat the rest."""
    sets = [cards(t) if isinstance(t, str) else t for t in taken]
    by_seat = (*sets, *[0] * (3 - len(sets)), DECK & ~sum(sets))
    return PublicView(
        rules, Direction.HOLD, 1, (0, 0, 0, 0), (), (), Trick(0, (), 4), DECK, by_seat
    )


def random_rules(rng, **table):
    return STANDARD[rng.choice(list(Mode))].changed(
        **table,
        passing=rng.choice(list(Passing)),
        moon=rng.choice(list(Moon)),
        queen_breaks_hearts=rng.random() < 0.5,
        first_trick_points=rng.random() < 0.5,
        jack_of_diamonds=rng.random() < 0.5,
    )


def at_random(rng):
    return lambda view: tuple(rng.sample(each(view.legal), 3 if view.public.is_passing else 1))


def positions(seed, rules=None, choose=None, hands=None):
    """Every position of one round, the finished one last."""
    rng = Random(seed)
    rules, choose = rules or random_rules(rng), choose or at_random(rng)
    round_ = Round.deal(
        rules, hands or shuffled_hands(rules, rng), rules.direction(rng.randint(1, rules.players))
    )
    while round_.public.to_move:
        yield round_
        view = on_turn(round_)
        round_ = round_.after(Move(view.seat, choose(view)))
    yield round_


def played_out(seed, rules=None, **how):
    return list(positions(seed, rules, **how))[-1]


def on_turn(round_):
    return round_.view(round_.public.to_move[0])
