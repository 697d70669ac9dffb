from random import Random

import pytest

from bot.ai import beginner
from bot.ai.simulator import as_seen
from bot.engine.cards import cards, each, set_of
from bot.engine.round import Round
from bot.engine.rules import Direction
from bot.levels import Aim, Level
from tests.ai.situations import with_totals
from tests.support.positions import (
    CLASSIC,
    PLUS,
    TABLES,
    following,
    on_turn,
    played_out,
    positions,
    random_rules,
)


@pytest.mark.parametrize("table", TABLES, ids=str)
@pytest.mark.parametrize("level", Level)
def test_every_level_plays_legally_at_every_table(player, level, table):
    for seed in range(1 if level is Level.EXPERT else 6):
        rules = random_rules(Random(seed), **table)
        finished = played_out(seed, rules, choose=lambda view: player.choose(view, level, 0, 8))
        assert finished.public.is_over


@pytest.mark.parametrize("level", Level)
def test_for_points_a_seeded_level_gives_one_card_whatever_the_totals(player, level):
    for view in map(on_turn, list(positions(0, CLASSIC))[:40:3]):
        late = with_totals(view, (99, 80, 75, 74))
        assert len({player.choose(v, level, 7, 20, Aim.POINTS) for v in (view, late)}) == 1


def test_normal_often_strays_from_the_best_card_but_never_far(player):
    strayed = []
    for seed in range(6):
        for view in map(on_turn, list(positions(seed, CLASSIC))[5:44]):
            (logits,), (edges,) = player.network.by_card(as_seen(view, Aim.POINTS))
            (card,) = player.choose(view, Level.NORMAL, 0, aim=Aim.POINTS)
            strayed.append(6.5 * (edges[logits.argmax()] - edges[card]))
    assert sum(points > 0.3 for points in strayed) > 10
    assert max(strayed) < 3


@pytest.mark.parametrize(
    ("hand", "rules", "passed"),
    [
        ("3S QS AS 2C 3C 4C 5C 2D 3D 4D 5D 2H KH", CLASSIC, "QS AS KH"),
        ("2S 3S 4S AS 9C JC 2D 3D 4D 5D 2H 3H 4H", CLASSIC, "9C JC AS"),
        ("3S QS AS 2C 3C 4C 5C 2D 3D 4D 5D 2H KH", PLUS, "KH 2H AS"),
    ],
)
def test_the_beginners_pass(hand, rules, passed):
    rest = each(2**52 - 1 & ~cards(hand))
    hands = (cards(hand), *(set_of(rest[seat::3]) for seat in range(3)))
    assert set_of(beginner.choose(Round.deal(rules, hands, Direction.LEFT).view(0))) == cards(
        passed
    )


def test_the_beginner_ducks_and_dumps():
    assert set_of(beginner.choose(following("3D 8D KD", "9D"))) == cards("8D")
    assert set_of(beginner.choose(following("AC QS KH", "9D"))) == cards("QS")
    assert set_of(beginner.choose(following("AC QS KH", "9D", PLUS))) == cards("KH")
