import gc
from types import SimpleNamespace

import pytest

from bot.demo.offline import NO_LIMITS
from bot.ui.delivery import crowding
from bot.ui.delivery.crowding import Crowding
from bot.ui.delivery.limiter import Limits
from bot.ui.reply import Reply
from tests.support.server import labels, on_turn, play, playable
from tests.support.shown import cards_in


@pytest.fixture
def waits_after(monkeypatch):
    """Whether a hand is put off after the loop has taken this share of a core for so long."""
    clock = SimpleNamespace(cpu=0, now=0)
    fake = SimpleNamespace(thread_time=lambda: clock.cpu, monotonic=lambda: clock.now)
    monkeypatch.setattr(crowding, "time", fake)
    crowd = Crowding(Limits())

    def waits_after(seconds, share):
        clock.now += seconds
        clock.cpu += seconds * share
        return crowd.seconds_to_wait(since_drawn=1) > 0

    return waits_after


def test_only_lasting_work_is_a_crowd_and_it_is_soon_forgotten(waits_after):
    assert not waits_after(3600, share=0.4)
    assert not waits_after(0.1, share=1)
    assert waits_after(1, share=0.8)
    assert waits_after(3600, share=1)
    assert not waits_after(1, share=0.2)


@pytest.fixture
async def crowded(server, monkeypatch):
    limits = NO_LIMITS._replace(watching_seconds=Limits().watching_seconds)
    monkeypatch.setattr("tests.support.server.NO_LIMITS", limits)
    monkeypatch.setattr(Crowding, "_is_crowded", lambda _: True)
    # SimCord waits out short timers in real time.
    monkeypatch.setattr(crowding, "LOOK_AGAIN_SECONDS", limits.watching_seconds)
    await server.restart()
    return await server.table_of("north", "east", "south", "west", passing="none")


async def test_in_a_crowd_the_next_player_sees_a_card_at_once_and_the_rest_soon(server, crowded):
    def sees(person):
        return cards_in(played)[0] in cards_in(person.text)

    mover = on_turn(crowded)
    await mover.press(played := playable(mover.hand)[0])
    watching = [p for p in crowded if p is not mover and not playable(p.hand)]
    assert watching
    assert [sees(person) for person in crowded] == [p not in watching for p in crowded]
    await server.wait(Limits().watching_seconds)
    assert all(map(sees, crowded))


async def test_in_a_crowd_everyone_gets_the_result_at_once(server, crowded):
    await play(*crowded)
    assert all("Review" in labels(person.hand) for person in crowded)


async def test_an_answered_press_is_left_with_no_cycle_for_the_garbage_collector(server):
    (solo,) = await server.table_of("solo")
    await solo.move()
    presses = [one.interaction for one in gc.get_objects() if issubclass(type(one), Reply)]
    assert presses
    assert not set(map(id, presses)) & set(map(id, gc.get_referents(*gc.get_referents(*presses))))
