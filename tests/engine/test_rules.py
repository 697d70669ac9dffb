import pytest

from bot.engine.cards import DECK, card, cards
from bot.engine.rules import (
    Direction,
    EndlessGame,
    InvalidRules,
    Moon,
    OutOfRange,
    Rules,
    TeamsNeedFourPlayers,
    UnknownValue,
)


@pytest.mark.parametrize(
    ("players", "left_out", "hand_size", "opening_card", "scatter"),
    [
        (3, "2D", 17, "2C", (1, 1, 2)),
        (4, "", 13, "2C", (1, 2, 3)),
        (5, "2D 2C", 10, "3C", (1, 2, 4)),
        (6, "2D 2C 3D 3C", 8, "4C", (1, 3, 5)),
    ],
)
def test_each_table_size(players, left_out, hand_size, opening_card, scatter):
    rules = Rules(players=players)
    assert DECK & ~rules.deck == cards(left_out)
    assert (rules.hand_size, rules.opening_card) == (hand_size, card(opening_card))
    assert rules.steps(Direction.SCATTER) == scatter
    assert rules.penalty_points == 26


def test_a_house_rule_given_as_text_becomes_the_real_thing():
    assert Rules().changed(moon="subtract").moon is Moon.SUBTRACT


@pytest.mark.parametrize(
    ("named", "fault"),
    [
        ({"target": 0}, OutOfRange("target", range(1, 1001))),
        ({"rounds": 41}, OutOfRange("rounds", range(1, 41))),
        ({"players": 7}, OutOfRange("players", range(3, 7))),
        ({"players": 5, "teams": True}, TeamsNeedFourPlayers(5)),
        ({"moon": "double"}, UnknownValue("moon", "double")),
        ({"teams": "no"}, UnknownValue("teams", "no")),
        ({"target": None}, EndlessGame()),
    ],
)
def test_rules_are_checked_as_they_are_made(named, fault):
    with pytest.raises(InvalidRules) as raised:
        Rules(**named)
    assert raised.value == fault
