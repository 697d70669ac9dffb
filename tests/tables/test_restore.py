"""Loading takes moves a run at a time, and must come out as if it had taken them singly."""

import pytest

from bot.ai import beginner
from bot.domain.people import Person
from bot.domain.setup import Place, Setup, Stakes
from bot.engine.rules import Passing
from bot.levels import Level
from bot.tables.transitions import replay, restore
from tests.support.positions import CLASSIC
from tests.support.wound import WoundHall

ANN, BOB, LATECOMER = (Person(number, f"user{number}", 1) for number in (1, 2, 3))


@pytest.fixture
def world(tmp_path):
    with WoundHall(tmp_path / "db") as world:
        yield world


def started(world, stakes, *others):
    setup = Setup(CLASSIC.changed(passing=Passing.NONE), Level.EASY, stakes, Place(1, 1))
    table = world.run(world.hall.open(setup, ANN))
    for person in others:
        world.run(world.hall.join(table, person))
    world.run(table.start(ANN.user_id))
    return table


def move(world, table):
    state = world.state()
    (seat,) = state.game.latest.public.to_move
    chair, cards = state.chairs[seat], beginner.choose(state.game.latest.view(seat))
    world.run(table.move(chair.player.user_id, chair.version, cards))


def restored(world):
    saved = world.run(world.store.tables.load(1))
    *_, singly = replay(saved)
    assert restore(saved) == singly
    return singly


def test_each_move_at_a_practice_table_can_still_be_undone(world):
    table = started(world, Stakes.PRACTICE)
    for _ in range(3):
        move(world, table)
    assert restored(world).undo.earlier.earlier


def test_consent_to_a_newcomer_still_lapses_with_the_first_trick(world):
    table = started(world, Stakes.RANKED, BOB)
    world.run(world.hall.ask_for_seat(table, LATECOMER))
    asker = world.state().request.player.id
    world.run(table.answer_request(ANN.user_id, asker, as_guest=False, agrees=True))
    assert restored(world).request.agreed
    while not world.state().first_trick_is_over:
        move(world, table)
    assert not restored(world).request.agreed
