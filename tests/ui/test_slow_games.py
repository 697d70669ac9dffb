import gc

from bot.demo.reading import words
from tests.support.server import labels, on_turn, play, playable

HOUR, DAY = 60 * 60, 24 * 60 * 60


def notes(person):
    return [dm for dm in person.dms if dm.content]


async def test_a_slow_lobby_stays_open_for_one_clock_and_holds_no_channel(server):
    slow = await server.person("slow").run("hearts start", clock=DAY)
    assert "1 day a move" in words(slow)
    await play(*await server.table_of("quick"))
    await server.wait(DAY - HOUR)
    await server.restart()
    assert "late" in words(await server.person("late").press("Join", slow))
    await server.wait(2 * HOUR)
    assert not server.messages(label="Join")


async def test_a_slow_lobby_can_become_live_only_if_the_channel_is_free(server):
    opener = server.person("opener")
    lobby = await opener.run("hearts start", clock=DAY)
    other = server.person("other")
    rival = await other.run("hearts start")
    refusal = await opener.submit(await opener.open_form("Options", lobby), Clock="90")
    assert "already has a table" in words(refusal)
    await other.press("Cancel", rival)
    await opener.submit(await opener.open_form("Options", lobby), Clock="90")
    assert "already has" in words(await other.run("hearts start"))


async def test_a_player_is_told_at_once_and_again_with_a_third_left_unless_just_pressing(server):
    people = await server.table_of("north", "east", clock=9 * HOUR, passing="none")
    await server.wait(HOUR)
    mover = on_turn(people)
    await play(mover)
    waiter = on_turn(people)
    (first,) = notes(waiter)
    assert "your turn" in first.content
    assert not notes(mover)
    await server.wait(3 * HOUR)
    await server.restart()
    await server.wait(3 * HOUR - 60)
    assert notes(waiter) == [first]
    await server.wait(120)
    (second,) = notes(waiter)
    assert second != first
    await play(waiter)
    await play(mover)
    assert on_turn(people) is waiter
    assert not notes(waiter)


async def test_a_slow_game_goes_through_restarts_costs_nothing_between_turns_and_is_posted(server):
    people = await server.table_of("north", "east", clock=2 * HOUR, mode="plus")
    while not server.messages(label="Rematch"):
        await server.wait(HOUR / 2)
        gc.collect()
        assert server.services.hall.tables_in_memory == 0
        before = len(server.requests("PATCH", "/"))
        await server.restart(off_for=3 * HOUR)
        assert len(server.requests("PATCH", "/")) == before
        await play(*people, moves=7)
    assert not any(chair.missed_moves for chair in (await server.game()).chairs)
    assert "Ranked" in words(server.messages(label="Rematch")[0])
    assert all(labels(dm) == ["Review", "Rematch"] for person in people for dm in person.dms)


async def test_an_only_card_plays_itself_for_whoever_chooses_that(server):
    chooser, other = server.person("chooser"), server.person("other")
    await chooser.run("hearts preferences", only_card=True)
    await other.run("hearts preferences", speed="instant")
    await server.table_of(chooser, other, clock=DAY, rounds=2, passing="none")
    offered = {chooser: set(), other: set()}
    while not server.messages(label="Rematch"):
        person = on_turn([chooser, other])
        offered[person].add(len(playable(person.hand)))
        await person.move()
    assert 1 in offered[other] - offered[chooser]
