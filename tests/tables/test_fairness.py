"""Nothing that a player does alone makes a loss cheaper, and no outage changes a result.

Each example is a script of what people do. It is played once undisturbed, and once with outages
and restarts between its steps.
"""

from itertools import permutations
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pytest

from bot.ai import beginner
from bot.club.ratings import AI_MU, AI_SIGMA, Opponent, after_placing
from bot.domain.outcome import Ending
from bot.domain.people import Person
from bot.domain.setup import ClockPolicy, Place, Setup, Stakes
from bot.domain.standings import Rating
from bot.levels import Level
from bot.tables.chairs import Presence
from tests.support.positions import PLUS
from tests.support.wound import WoundHall

HOUR = 60 * 60
LIVE, SLOW = 90, 1.5 * HOUR
RULES = PLUS.changed(rounds=2)
PEOPLE = [Person(number, f"user{number}", 1) for number in range(1, 5)]


class Step(NamedTuple):
    action: str
    person: Person
    outage: str | None
    """What goes wrong just before it, in the disturbed game."""


ACTIONS = {"play": 5, "idle": 4, "come_back": 4, "ask_to_pause": 4, "ask_to_stop": 3, "leave": 1}
ACTIONS |= {"sit": 2, "let_in": 2, "stop_at_any_cost": 0.3}
OUTAGES = [None] * 8 + ["gateway", "delivery", "restart", "kill"]


def script(rng, humans):
    """Whoever asks for a seat is the next person along."""
    for action in rng.choices(list(ACTIONS), list(ACTIONS.values()), k=rng.randint(8, 24)):
        person = PEOPLE[humans] if action == "sit" else rng.choice(PEOPLE[:humans])
        yield Step(action, person, rng.choice(OUTAGES))


class Evening:
    def __init__(self, world, humans, clock):
        self.world, self.clock = world, clock
        self.walked_out = set()
        setup = Setup(RULES, Level.NORMAL, Stakes.RANKED, Place(1, 1), ClockPolicy(clock))
        table = world.run(world.hall.open(setup, PEOPLE[0]))
        for person in PEOPLE[1:humans]:
            world.run(world.hall.join(table, person))
        world.run(table.start(PEOPLE[0].user_id))

    def take(self, action, person):
        world, user_id = self.world, person.user_id
        table, before = world.table(), world.state()
        match action:
            case "play":
                self.play([user_id], moves=3)
            case "idle":
                self.idle()
            case "sit":
                world.run(world.hall.ask_for_seat(table, person))
            case "let_in" if before.request:
                asker, as_guest = before.request.player.id, before.first_trick_is_over
                for other in PEOPLE:
                    world.run(
                        table.answer_request(other.user_id, asker, as_guest=as_guest, agrees=True)
                    )
            case "stop_at_any_cost":
                world.run(table.ask_to_stop(user_id, accepts_forfeit=True))
            case "come_back" | "ask_to_pause" | "ask_to_stop" | "leave":
                world.run(getattr(table, action)(user_id))
        self.note_who_walked_out(action, user_id, before, world.state())

    def note_who_walked_out(self, action, user_id, before, after):
        """By the principle, and not by how the table reckons it."""
        chair = before.chair_of(user_id)
        if before.ending or not chair or chair.is_guest or chair.presence is Presence.LEFT:
            assert after.ending in (before.ending, Ending.FINISHED)
            return
        others = [c for c in before.members if c is not chair]
        overruled = [c for c in others if c.presence is not Presence.AWAY and not c.wants_to_stop]
        if action == "leave" or (after.ending is Ending.STOPPED and (overruled or not others)):
            self.walked_out.add(chair.player.id)
        if after.ending is Ending.STOPPED:
            assert action in ("leave", "ask_to_stop", "stop_at_any_cost")

    def play(self, user_ids, moves):
        for _ in range(moves):
            table, state = self.world.table(), self.world.state()
            for turn in self.world.call(table.overview).turns:
                if (user_id := state.chairs[turn.seat].player.user_id) in user_ids:
                    cards = beginner.choose(state.game.latest.view(turn.seat))
                    self.world.run(table.move(user_id, turn.version, cards))
                    break
            else:
                return

    def idle(self):
        """Nobody does anything until a clock runs out; if none is running, for a while."""
        logged = self.world.state().log_length
        for _ in range(12):
            if self.world.state().log_length == logged:
                self.world.wait(self.clock / 9)

    def suffer(self, outage):
        world, before = self.world, self.world.state()
        if outage == "gateway":
            world.call(world.hall.outage_began, outage)
            world.wait(3 * self.clock)
            world.call(world.hall.outage_ended, outage)
        elif outage == "delivery":
            world.screens.is_down = True
            world.wait(3 * self.clock)
            world.screens.is_down = False
            world.call(world.screens.show, world.table())
        elif outage:
            world.restart(off_for=9 * 24 * HOUR, killed=outage == "kill")
        assert world.state().log_length == before.log_length

    def finish(self):
        for person in PEOPLE:
            self.take("come_back", person)
        self.play([person.user_id for person in PEOPLE], moves=200)
        assert self.world.state().ending
        return self.world.query("SELECT * FROM ratings"), self.world.query(
            "SELECT player_id, place, points, forfeited FROM results"
        )

    def check_walkouts_paid(self):
        state, ai = self.world.state(), Rating(AI_MU[RULES.mode][Level.NORMAL], AI_SIGMA)
        rated = dict(self.world.query("SELECT player_id, mu FROM ratings"))
        for chair in (*state.chairs, *state.replaced):
            if chair.player and chair.player.id in self.walked_out:
                rivals = [c for c in state.chairs if c.seat != chair.seat]
                ratings = [Rating() if c.player and not c.is_guest else ai for c in rivals]
                for order in permutations((1, 2, 3)):
                    clear_last = after_placing(
                        Rating(), 4, list(map(Opponent, ratings, order, strict=True))
                    )
                    assert rated[chair.player.id] <= clear_last.mu + 1e-9
        absent = {c.player.id for c in state.chairs if c.player and c.missed_too_many}
        forfeits = self.world.query("SELECT player_id FROM results WHERE forfeited")
        assert {player_id for (player_id,) in forfeits} <= self.walked_out | absent
        if any(chair.is_guest for chair in state.chairs):
            assert max(rated.values(), default=0) <= Rating().mu


@pytest.mark.parametrize("seed", range(60))
def test_walking_out_is_a_clear_last_and_an_outage_changes_no_result(seed):
    humans, clock = (1, 2, 2, 3)[seed % 4], SLOW if seed % 5 == 0 else LIVE
    results = []
    for is_disturbed in (False, True):
        with TemporaryDirectory() as folder, WoundHall(Path(folder, "db")) as world:
            evening = Evening(world, humans, clock)
            for action, person, outage in script(Random(seed), humans):
                evening.suffer(outage if is_disturbed else None)
                evening.take(action, person)
            results.append(evening.finish())
            evening.check_walkouts_paid()
    assert results[0] == results[1]
