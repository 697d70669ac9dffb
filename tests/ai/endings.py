"""Last tricks that decide a game, solved by brute force with nothing but the engine."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, count
from random import Random

from bot.engine.cards import each, holds, set_of
from bot.engine.faults import IllegalMove
from bot.engine.round import Move, Round
from bot.engine.rules import Direction
from bot.levels import Aim
from tests.ai.situations import Problem
from tests.support.positions import on_turn, positions, random_rules

MOST_UNSEEN = 6


def endings(**table):
    """Endless problems under any rules. In most, every card is right."""
    for seed in count():
        rng = Random(seed)
        rules = random_rules(rng, **table)
        rules = rules.changed(target=4 * rules.penalty_points)
        for round_ in positions(seed, rules):
            public = round_.public
            if public.is_passing or public.is_over or public.plays_itself:
                continue
            view = on_turn(round_)
            unseen = rules.deck & ~view.hand & ~public.played
            if unseen.bit_count() <= MOST_UNSEEN and view.legal.bit_count() > 1:
                view = close_finish(view, rng)
                yield Problem(view, right_cards(view), Aim.WIN)
                break


def close_finish(view, rng):
    """This side and another are close for first place, and someone is close to the target."""
    public, rules = view.public, view.public.rules
    left = max(2, rules.face_points(rules.penalties & ~sum(public.taken)))
    ours = view.seat % rules.sides
    others = rng.sample([side for side in range(rules.sides) if side != ours], rules.sides - 1)
    totals = dict.fromkeys(others, rules.target - rng.randint(-left, left // 2))
    totals[ours] = rules.target // 2 if rules.sides > 2 else totals[others[0]]
    totals[others[0]] = totals[ours] + rng.randint(-left, left)
    scores = tuple(totals[s % rules.sides] - public.points[s] for s in rules.seats)
    scores = tuple(min(score, rules.target - 1) for score in scores)
    return replace(view, public=replace(public, scores=scores))


def right_cards(view):
    """Those that are certain to win; failing those, all that are not certain to lose."""
    deals = list(possible_rounds(view))

    def certain(to_win):
        return set_of(
            card
            for card in each(view.legal)
            if is_certain([r.after(Move(view.seat, (card,))) for r in deals], view.seat, to_win)
        )

    return certain(True) or view.legal & ~certain(False) or view.legal


def is_certain(rounds, me, to_win):
    """`rounds` all look the same to `me`."""
    public = rounds[0].public
    if public.is_over:
        won = public.rules.places(public.totals)[me] == 1
        return public.rules.ends_game(public.number, public.totals) and won == to_win
    seat, by_card = public.to_move[0], defaultdict(list)
    for round_ in rounds:
        for card in each(round_.view(seat).legal):
            by_card[card].append(round_)
    verdicts = (
        is_certain([round_.after(Move(seat, (card,))) for round_ in those], me, to_win)
        for card, those in by_card.items()
    )
    return any(verdicts) if seat == me and to_win else all(verdicts)


def possible_rounds(view):
    """Every way that the unseen cards could lie, as a round with no pass."""
    public, rules = view.public, view.public.rules
    played = [public.played_by(seat) for seat in rules.seats]
    receivers = [(view.seat + step) % rules.players for step in rules.steps(public.direction)]

    def deals(seat, left):
        if seat == rules.players:
            yield ()
            return
        needed = rules.hand_size - played[seat].bit_count()
        hands = [view.hand] if seat == view.seat else map(set_of, combinations(each(left), needed))
        for hand in hands:
            for rest in deals(seat + 1, left & ~hand):
                yield (hand | played[seat], *rest)

    for hands in deals(0, rules.deck & ~view.hand & ~public.played):
        if all(holds(hands[to], card) for to, card in zip(receivers, view.passed, strict=True)):
            with suppress(IllegalMove):
                round_ = Round.deal(rules, hands, Direction.HOLD, public.number, public.scores)
                for seat, card in public.plays:
                    round_ = round_.after(Move(seat, (card,)))
                yield round_
