"""What the networks are told about a world. The shipped weights depend on this exact layout.

The player's inputs use nothing that the seat on turn cannot see. The critic's show all hands.

One network plays every table size, so seats are described by their *chair* at a table of six:
0 for the seat on turn, 1 on its left, 3 across and 5 on its right. Empty chairs are all zeros.
"""

from bot.ai.compiled import Kernel, helper
from bot.ai.standings import (
    rounds_to_go,
    stakes,
    totals,
    win_chance,
    win_chance_if,
)
from bot.ai.world import (
    Floats,
    Ints,
    World,
    Worlds,
    can_shoot,
    hand_size,
    incoming,
    may_hold,
    passed_between,
    seat_after,
    trick_winner,
    unseen_by,
    untaken,
    would_lead_the_trick,
)
from bot.engine.cards import (
    JACK_OF_DIAMONDS,
    NO_CARD,
    QUEEN_OF_SPADES,
    SPADES,
    Card,
    CardSet,
    above,
    below,
    holds,
    lowest,
    rank_of,
    suit_of,
    whole_suit,
)
from bot.engine.play import ends_game, face_points, hearts_broken, taken_by_side, winning_card
from bot.engine.rules import MAX_PLAYERS, PASS_SIZE
from bot.engine.seats import Seat

CHAIRS = MAX_PLAYERS

VIEW_WIDTH = 1072
CARD_WIDTH = 72
WORLD_WIDTH = 976

# The inputs for one chair in each part.
_TRICKS_WIDTH = 5
_STANDING_WIDTH = 11
_RIVAL_WIDTH = 70
_HAND_WIDTH = 112

_LOW_SPADES = below(QUEEN_OF_SPADES)
_HIGH_SPADES = SPADES & ~_LOW_SPADES
_MOST_TRICKS = 17


@helper
def chair_at(world: World, steps: int) -> int:
    """The chair of the seat this many steps to the left of the one on turn."""
    players: int = world["rules"].players
    if 2 * steps == players:
        return CHAIRS // 2
    return steps if 2 * steps < players else CHAIRS - (players - steps)


@helper
def chair_of(world: World, seat: Seat) -> int:
    steps = seat - world["turn"]
    return chair_at(world, steps if steps >= 0 else steps + world["rules"].players)


@Kernel
def write_chairs(i: int, worlds: Worlds, chairs: Ints) -> None:
    """By seat."""
    for seat in range(worlds[i]["rules"].players):
        chairs[i, seat] = chair_of(worlds[i], seat) % CHAIRS


@Kernel
def write_view(i: int, worlds: Worlds, rows: Floats) -> None:
    """What the seat on turn knows. Like the other writers, it needs rows of zeros."""
    world, row = worlds[i], rows[i]
    me = world["turn"]
    hand, unseen = world["hands"][me], unseen_by(world, me)
    at = _public_facts(row, world)
    for cards in (hand, unseen, world["trick"], _received(world)):
        at = _cards(row, at, cards)
    for cards in (world["leads"], world["discards"], world["ducks"]):
        at = _cards(row, at, cards)
    for step in range(1, world["rules"].players):
        other = seat_after(world, me, step)
        _cards(row, at, passed_between(world, me, other))
        _rival(row, at + 52 + (chair_at(world, step) - 1) * _RIVAL_WIDTH, world, other)
    at += 52 + (CHAIRS - 1) * _RIVAL_WIDTH
    for suit in range(4):
        mine, theirs = hand & whole_suit(suit), unseen & whole_suit(suit)
        at = _one_hot(row, at, min(mine.bit_count(), 6), 7)
        at = _one_hot(row, at, (min(theirs.bit_count(), 11) + 1) // 2, 7)
        at = _put(row, at, mine.bit_count() / 4)
        at = _put(row, at, theirs.bit_count() / 8)
        at = _ranks_among(row, at, mine, mine | theirs, 7)
    assert at <= VIEW_WIDTH


@Kernel
def write_card(i: int, decisions: Ints, cards: Ints, worlds: Worlds, rows: Floats) -> None:
    """What sets one legal card apart from the others, in the world `decisions[i]`."""
    world, card, row = worlds[decisions[i]], cards[i], rows[i]
    at = _card_in_hand(row, world, card)
    at = _card_in_trick(row, at, world, card)
    assert at <= CARD_WIDTH


@Kernel
def write_world(i: int, worlds: Worlds, rows: Floats) -> None:
    """Everything, for the critic."""
    world, row = worlds[i], rows[i]
    at = _public_facts(row, world)
    for seat in range(world["rules"].players):
        _open_hand(row, at + chair_of(world, seat) * _HAND_WIDTH, world, seat)
    at += CHAIRS * _HAND_WIDTH
    for suit in range(4):
        at = _ranks_among(row, at, world["trick"], untaken(world) & whole_suit(suit), 6)
        at = _put(row, at, (world["leads"] & whole_suit(suit)).bit_count() / 2)
    assert at <= WORLD_WIDTH


@helper
def _public_facts(row: Floats, world: World) -> int:
    at = _rules(row, world)
    at = _progress(row, at, world)
    for seat in range(world["rules"].players):
        _tricks_taken(row, at + chair_of(world, seat) * _TRICKS_WIDTH, world, seat)
    at += CHAIRS * _TRICKS_WIDTH
    if world["to_win"]:
        _game(row, at, world)
    return at + 6 + CHAIRS * _STANDING_WIDTH


@helper
def _rules(row: Floats, world: World) -> int:
    rules, steps = world["rules"], world["steps"]
    at = _put(row, 0, not holds(rules.penalties, QUEEN_OF_SPADES))
    at = _put(row, at, holds(rules.breakers, QUEEN_OF_SPADES))
    at = _put(row, at, rules.barred_from_first_trick == 0)
    at = _put(row, at, rules.bonuses != 0)
    at = _put(row, at, rules.moon_subtracts)
    at = _put(row, at, rules.sides < rules.players)
    at = _one_hot(row, at, rules.players - 3, 4)
    return _one_hot(row, at, CHAIRS if steps[0] != steps[2] else chair_at(world, steps[0]), 7)


@helper
def _progress(row: Floats, at: int, world: World) -> int:
    """How far the round and the open trick have come."""
    rules, played, trick = world["rules"], world["played"], world["trick"]
    tricks_left = hand_size(world) - played.bit_count() // rules.players
    stage = -world["picks_left"] % PASS_SIZE if world["picks_left"] else PASS_SIZE + tricks_left
    at = _one_hot(row, at, stage, PASS_SIZE + _MOST_TRICKS + 1)
    at = _put(row, at, 2 * played.bit_count() / rules.deck.bit_count())
    at = _put(row, at, trick == 0)
    if trick:
        _one_hot(row, at, rules.players - 1 - trick.bit_count(), 5)
        _one_hot(row, at + 5, suit_of(world["led"]), 4)
        _one_hot(row, at + 9, chair_of(world, trick_winner(world)), CHAIRS)
        _put(row, at + 15, rank_of(winning_card(world["led"], trick)) / 6)
    at = _put(row, at + 16, _cost(world, trick))
    at = _put(row, at, trick & rules.penalties != 0)
    at = _put(row, at, hearts_broken(rules, played))
    for card in (QUEEN_OF_SPADES, JACK_OF_DIAMONDS):
        at = _put(row, at, holds(trick, card))
        at = _put(row, at, holds(played, card))
    return at


@helper
def _tricks_taken(row: Floats, at: int, world: World, seat: Seat) -> None:
    rules, shooting = world["rules"], can_shoot(world, seat)
    penalties = taken_by_side(rules, world["taken"], seat) & rules.penalties
    at = _put(row, at, _cost(world, penalties))
    at = _put(row, at, shooting)
    at = _put(row, at, shooting and penalties != 0)
    at = _put(row, at, shooting * penalties.bit_count() / 6)
    _put(row, at, world["taken"][seat].bit_count() / 16)


@helper
def _game(row: Floats, start: int, world: World) -> None:
    """The totals, and what it would do to the chance of winning if each seat took more."""
    rules, me, so_far, out = world["rules"], world["turn"], totals(world), untaken(world)
    whole, worth = rules.penalty_points, stakes(world)
    penalties = out & rules.penalties
    cheapest = 1 << lowest(penalties & ~SPADES) if penalties & ~SPADES else 0
    dearest = penalties & SPADES or (1 << penalties.bit_length() >> 1)
    chance = win_chance(world, me, so_far, out)

    at = _put(row, start, 1.0)
    at = _put(row, at, world["number"] == rules.rounds)
    at = _put(row, at, ends_game(rules, world["number"], max(so_far)))
    at = _put(row, at, ends_game(rules, world["number"], max(so_far) + whole))
    at = _put(row, at, 2 / (1 + rounds_to_go(world, max(so_far), 1.0)))
    start = _put(row, at, _cost(world, penalties))
    for seat in range(rules.players):
        at = start + chair_of(world, seat) * _STANDING_WIDTH
        room = rules.target - so_far[seat] if rules.target else 4 * whole
        lead = (so_far[seat] - so_far[me]) / whole
        at = _put(row, at, 2 * win_chance(world, seat, so_far, out))
        at = _put(row, at, so_far[seat] == min(so_far))
        at = _put(row, at, max(-2.0, min(lead, 2.0)))
        at = _put(row, at, max(-1.0, min(6 * lead, 1.0)))
        at = _put(row, at, max(0.0, min(2 - room / whole, 2.0)))
        at = _put(row, at, max(0.0, min(1 - 4 * room / whole, 1.0)))
        at = _put(row, at, room <= face_points(rules, penalties))
        for cards, scale in ((cheapest, 3.0), (dearest, 0.5), (penalties, 0.3)):
            at = _put(row, at, scale * worth * (win_chance_if(world, me, seat, cards) - chance))
        _put(row, at, room <= face_points(rules, dearest))


@helper
def _rival(row: Floats, at: int, world: World, other: Seat) -> None:
    me, played = world["turn"], world["played_by"][other]
    given = passed_between(world, me, other) & unseen_by(world, me)
    possible = may_hold(world, me, other)
    at = _cards(row, at, played)
    at = _put(row, at, holds(given, QUEEN_OF_SPADES))
    at = _put(row, at, holds(possible, QUEEN_OF_SPADES))
    for suit in range(4):
        in_suit = whole_suit(suit)
        at = _put(row, at, possible & in_suit == 0)
        at = _put(row, at, (given & in_suit).bit_count() / 2)
        at = _put(row, at, (played & world["leads"] & in_suit).bit_count() / 2)
        at = _put(row, at, (played & world["discards"] & in_suit).bit_count() / 2)


@helper
def _open_hand(row: Floats, at: int, world: World, seat: Seat) -> None:
    received = incoming(world, seat)
    hand = world["hands"][seat] | (received if world["picks_left"] else 0)
    for suit in range(4):
        held = hand & whole_suit(suit)
        at = _one_hot(row, at, min(held.bit_count(), 5), 6)
        at = _put(row, at, held.bit_count() / 4)
        at = _ranks_among(row, at, held, untaken(world) & whole_suit(suit), 6)
        at = _put(row, at, whole_suit(suit) & untaken(world) & ~world["ruled_out"][seat] == 0)
    _cards(row, at, hand >> QUEEN_OF_SPADES)  # the top spades and every heart
    at = _put(row, at + 16, holds(hand, JACK_OF_DIAMONDS))
    at = _put(row, at, holds(hand & received, QUEEN_OF_SPADES))
    at = _one_hot(row, at, min((hand & _LOW_SPADES).bit_count(), 5), 6)
    at = _put(row, at, world["picks_left"] > 0 and world["passes"][seat, 2] == NO_CARD)
    if world["led"] != NO_CARD:
        best = winning_card(world["led"], world["trick"])
        at = _put(row, at, hand & whole_suit(suit_of(best)) == 0)
        at = _put(row, at, hand & below(best) != 0)
        _put(row, at, hand & above(best) != 0)


@helper
def _card_in_hand(row: Floats, world: World, card: Card) -> int:
    me = world["turn"]
    hand, unseen = world["hands"][me], unseen_by(world, me)
    queen = world["rules"].penalties & 1 << QUEEN_OF_SPADES
    at = _one_hot(row, 0, suit_of(card), 4)
    at = _one_hot(row, at, rank_of(card), 13)
    at = _put(row, at, _cost(world, 1 << card))
    at = _put(row, at, holds(queen, card))
    at = _put(row, at, holds(_HIGH_SPADES, card) and queen & (unseen | world["trick"]) != 0)
    at = _put(row, at, holds(SPADES, card) and queen & hand != 0)
    at = _put(row, at, holds(_LOW_SPADES, card) and queen & unseen != 0)
    at = _put(row, at, holds(_received(world), card))
    for side in (below(card), above(card)):
        at = _one_hot(row, at, min((unseen & side).bit_count(), 4), 5)
        at = _put(row, at, (unseen & side).bit_count() / 6)
        at = _put(row, at, hand & side == 0)
        at = _put(row, at, (hand & side).bit_count() / 3)
    return at


@helper
def _card_in_trick(row: Floats, at: int, world: World, card: Card) -> int:
    me, rules, led, passing = world["turn"], world["rules"], world["led"], world["picks_left"] > 0
    hand, trick = world["hands"][me], world["trick"] | 1 << card
    follows = led != NO_CARD and suit_of(led) == suit_of(card)
    best = winning_card(led, world["trick"]) if follows else card
    winning = would_lead_the_trick(world, card)
    at = _one_hot(row, at, 0 if passing else 1 if led == NO_CARD else 2 if follows else 3, 4)
    at = _put(row, at, winning)
    at = _put(row, at, winning * _cost(world, trick))
    at = _put(row, at, follows and not winning and hand & above(card) & below(best) == 0)
    at = _put(row, at, follows and winning and hand & below(card) & above(best) == 0)

    still_to_play = rules.players - trick.bit_count() if winning else 0
    could_beat = could_duck = void = known_above = 0
    for step in range(1, still_to_play + 1):
        other = seat_after(world, me, step)
        possible = may_hold(world, me, other)
        could_beat += possible & above(card) != 0
        could_duck += possible & below(card) != 0
        void += possible & whole_suit(suit_of(card)) == 0
        known_above += passed_between(world, me, other) & unseen_by(world, me) & above(card) != 0
    at = _put(row, at, winning and could_beat == 0)
    for seats in (could_beat, could_duck, void, known_above, still_to_play):
        at = _put(row, at, seats / 2)
    goes_to = world["steps"][-world["picks_left"] % PASS_SIZE] * passing
    at = _one_hot(row, at, chair_at(world, goes_to), CHAIRS)
    at = _put(row, at, can_shoot(world, me))
    at = _put(row, at, winning and trick & rules.penalties != 0)

    if not passing:
        taker = me if winning else trick_winner(world)
        spoils = trick & rules.penalties != 0
        _put(row, at, not winning and taker % rules.sides == me % rules.sides)
        _put(row, at + 1, not winning and spoils and can_shoot(world, taker))
        if world["to_win"]:
            now = win_chance(world, me, totals(world), untaken(world))
            _put(row, at + 2, stakes(world) * (win_chance_if(world, me, taker, trick) - now))
    return at + 3


@helper
def _cost(world: World, cards: CardSet) -> float:
    """Their face points, on a scale where the whole round is 2."""
    share: float = face_points(world["rules"], cards) / world["rules"].penalty_points
    return 2 * share


@helper
def _received(world: World) -> CardSet:
    return 0 if world["picks_left"] else incoming(world, world["turn"])


@helper
def _ranks_among(row: Floats, at: int, held: CardSet, live: CardSet, from_bottom: int) -> int:
    """Which of a suit's highest and lowest live cards are held; a king is an ace once that goes."""
    from_top, place, length = 7, 0, live.bit_count()
    while live:
        if held & live & -live:
            if length - 1 - place < from_top:
                row[at + length - 1 - place] = 1
            if place < from_bottom:
                row[at + from_top + place] = 1
        live &= live - 1
        place += 1
    return at + from_top + from_bottom


@helper
def _put(row: Floats, at: int, value: float) -> int:
    row[at] = value
    return at + 1


@helper
def _one_hot(row: Floats, at: int, index: int, size: int) -> int:
    row[at + index] = 1
    return at + size


@helper
def _cards(row: Floats, at: int, cards: CardSet) -> int:
    while cards:
        row[at + lowest(cards)] = 1
        cards &= cards - 1
    return at + 52
