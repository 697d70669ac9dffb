"""What the AI plays for: the *worth* of a world to a seat, given the totals.

A unit of worth is a quarter of the penalty points, 6.5 in classic, so that both modes weigh alike.
Playing for points, it is the table's mean points minus one's own. Playing to win, it is mostly
the chance of finishing first, scaled so that early in a game a point is worth about the same.
"""

import math

from bot.ai.compiled import Kernel, helper
from bot.ai.world import Floats, World, Worlds, untaken
from bot.engine.cards import CardSet
from bot.engine.play import ends_game, face_points, round_points
from bot.engine.seats import BySeat, Seat

UNITS_A_ROUND = 4

WORTH_OF_A_WIN = 3.0
"""In the last round. Earlier it is more, since one round moves the chance of winning less."""
WORTH_OF_POINTS = 0.1
"""When playing to win. It keeps the play sensible once the game is as good as won or lost."""

# A model of who wins, fitted to games made up of the network's rounds at each table size.
LUCK = 1.04
"""In fair shares: the lead that makes a side e times as likely to win, with one round to go."""
TOP_TOTAL_GAIN = 0.17
"""The highest total grows by a fair share a round, and by this share of the penalty points."""
ROUNDS_AT_THE_BRINK = 1.15
"""How long a game lasts once a total is just short of the target."""

type Totals = tuple[int, int, int, int, int, int]
"""By seat. Written out in full, because a helper cannot allocate an array."""


@helper
def unit(world: World) -> float:
    """In points."""
    points: float = world["rules"].penalty_points / UNITS_A_ROUND
    return points


@helper
def totals_if(world: World, taker: Seat, cards: CardSet) -> Totals:
    """The totals so far, were `taker` to take these cards too."""
    now = world["taken"]
    taken = (
        now[0] | cards * (taker == 0),
        now[1] | cards * (taker == 1),
        now[2] | cards * (taker == 2),
        now[3] | cards * (taker == 3),
        now[4] | cards * (taker == 4),
        now[5] | cards * (taker == 5),
    )
    return (
        _total(world, taken, 0),
        _total(world, taken, 1),
        _total(world, taken, 2),
        _total(world, taken, 3),
        _total(world, taken, 4),
        _total(world, taken, 5),
    )


@helper
def totals(world: World) -> Totals:
    return totals_if(world, world["turn"], world["trick"] & 0)


@helper
def _total(world: World, taken: BySeat, seat: Seat) -> int:
    """A seat that the table lacks repeats seat 0, and so changes no minimum or maximum."""
    seat = seat if seat < world["rules"].players else 0
    total: int = world["scores"][seat] + round_points(world["rules"], taken, seat)
    return total


@helper
def rounds_to_go(world: World, highest_total: int, this_round: float) -> float:
    """A guess. `this_round` is the share of its penalty points that nobody has taken yet."""
    rules = world["rules"]
    if ends_game(rules, world["number"], highest_total):
        return this_round
    rounds: float = rules.rounds - world["number"] + this_round if rules.rounds else 1000.0
    if rules.target:
        growth = rules.penalty_points * (1 / rules.sides + TOP_TOTAL_GAIN)
        rounds = min(rounds, ROUNDS_AT_THE_BRINK + (rules.target - highest_total) / growth)
    return rounds


@helper
def win_chance(world: World, seat: Seat, so_far: Totals, still_out: CardSet) -> float:
    """Exact once the game is over, when a shared first place is a win."""
    rules, best = world["rules"], min(so_far)
    this_round = face_points(rules, still_out & rules.penalties) / rules.penalty_points
    rounds = rounds_to_go(world, max(so_far), this_round)
    if rounds <= 0:
        return 1.0 if so_far[seat] == best else 0.0
    spread = LUCK * rules.penalty_points / rules.sides * math.sqrt(rounds)
    everyone = 0.0
    for side in range(rules.sides):
        everyone += math.exp((best - so_far[side]) / spread)
    return math.exp((best - so_far[seat]) / spread) / everyone


@helper
def win_chance_if(world: World, seat: Seat, taker: Seat, cards: CardSet) -> float:
    return win_chance(world, seat, totals_if(world, taker, cards), untaken(world) & ~cards)


@helper
def stakes(world: World) -> float:
    """The worth of a win. It is the same all through a round."""
    highest = world["scores"][0]
    for seat in range(world["rules"].players):
        highest = max(highest, world["scores"][seat])
    return WORTH_OF_A_WIN * math.sqrt(max(1.0, rounds_to_go(world, highest, 1.0)))


@Kernel
def write_worths(i: int, worlds: Worlds, worths: Floats) -> None:
    """By seat, from the tricks taken so far. The critic adds what it expects of the rest."""
    world = worlds[i]
    players, so_far = world["rules"].players, totals(world)
    mean = 0.0
    for seat in range(players):
        mean += (so_far[seat] - world["scores"][seat]) / players
    for seat in range(players):
        worth = (mean - so_far[seat] + world["scores"][seat]) / unit(world)
        if world["to_win"]:
            winning = win_chance(world, seat, so_far, untaken(world))
            worth = WORTH_OF_POINTS * worth + stakes(world) * winning
        worths[i, seat] = worth
