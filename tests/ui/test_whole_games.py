import re

import pytest

from bot.demo.reading import words
from bot.ui.commands import menu
from bot.ui.delivery.decisions import LATE_EDIT_SECONDS
from bot.ui.screens import hand as hand_screen
from tests.support.server import Person, custom_id, labels, on_turn, play, playable


async def check_result(server, people, table_id=1, channel=None):
    """The result, the hands and the leaderboard all agree with the game's log."""
    state = await server.game(table_id)
    totals, mode = state.game.totals, state.setup.rules.mode
    assert state.game.is_over
    (result,) = server.messages(channel, "Rematch")
    board = words(await people[0].run("leaderboard", by="wins", mode=mode))
    for person in people:
        seat = state.chair_of(person.id).seat
        place = state.setup.rules.places(totals)[seat]
        standing = rf"{place}\w\w \*\*{person.name}\*\* · {totals[seat]} point"
        assert re.search(standing, words(result))
        assert re.search(standing, person.text)
        assert re.search(
            rf"{person.name}( \(you\))? · \*\*{int(place == 1)} wins?\*\* in 1 game", board
        )
    assert "🤖" not in board


@pytest.mark.parametrize("mode", ["classic", "plus"])
@pytest.mark.parametrize("humans", [1, 2, 4])
async def test_a_whole_game_by_buttons(server, humans, mode):
    names = ["north", "east", "south", "west"][:humans]
    shortened = {"target": 40} if mode == "classic" and humans > 1 else {}
    people = await server.table_of(*names, mode=mode, ai=None, **shortened)
    await play(*people)
    await check_result(server, people)
    assert all(len(person.dms) == 1 for person in people)


@pytest.mark.parametrize("level", ["easy", "normal", "hard", "expert"])
async def test_a_game_with_every_house_rule_at_each_level(server, level):
    house = {"passing": "scatter", "moon": "subtract", "queen_breaks_hearts": False}
    house |= {"first_trick_points": True, "jack_of_diamonds": True, "rounds": 2, "target": 90}
    people = await server.table_of("solo", ai=level, **house)
    assert f"🤖 {level}" in people[0].text
    await play(*people)
    await check_result(server, people)
    assert (await server.game()).setup.rules.house_rules == house


async def test_two_channels_at_once(server):
    first = await server.table_of("north", "east")
    other = server.guild.create_text_channel("other")
    second = [server.person("south"), server.person("west")]
    for person in second:
        person.channel = other
    await server.table_of(*second, mode="plus")
    await play(*first, *second)
    await check_result(server, first, 1)
    await check_result(server, second, 2, other)


async def test_one_person_finishes_games_in_two_servers_from_their_own_dms(server):
    (here,) = await server.table_of("traveller")
    guild = server.env.create_guild("Elsewhere")
    there = Person(server, here.user, guild, guild.create_text_channel("cards"))
    await server.table_of(there, mode="plus")
    while any([await here.move(hand) for hand in here.dms]):
        pass
    assert ["Hearts Plus" in words(hand) for hand in here.dms] == [False, True]
    for person in (here, there):
        assert "in 1 game" in words(await person.run("leaderboard", by="wins"))


async def test_a_game_restarted_in_mid_pass_and_mid_trick_is_finished_on_its_old_buttons(server):
    people = north, east = await server.table_of("north", "east")
    await north.move()
    hand_ids = [person.hand.id for person in people]
    old_button = custom_id(east.hand, playable(east.hand)[0])
    await server.restart()
    assert "You pass" in north.text
    await east.forge(old_button)
    assert "None picked" not in east.text
    await east.forge(old_button)

    await play(*people, moves=4)
    while not (await server.game()).game.current.public.trick.cards:
        await play(*people, moves=1)
    person = on_turn(people)
    old_button, held = custom_id(person.hand, card := playable(person.hand)[0]), labels(person.hand)
    await server.restart()
    assert labels(person.hand) == held
    await person.forge(old_button)
    assert card not in labels(person.hand)

    await server.wait(LATE_EDIT_SECONDS)  # any sooner, and the result would be a new message
    await play(*people)
    await check_result(server, people)
    assert [[message.id for message in person.dms] for person in people] == [[i] for i in hand_ids]


async def test_a_game_begun_in_a_dm_starts_at_once_and_counts_only_in_your_own_stats(server):
    solo = server.person("solo")
    hand = await solo.run_in_dm("hearts start", rounds=1)
    assert "Counts only in your own stats" in words(hand)
    await play(solo)
    assert len(solo.dms) == 1
    assert "Nobody is here yet" in words(await solo.run("leaderboard", by="wins"))
    assert "in 1 game" in words(await solo.run("hearts stats"))
    assert "Pick three" in words(await solo.press("Rematch"))


async def test_the_leak_check_reads_no_words(server, monkeypatch):
    (solo,) = await server.table_of("solo")
    monkeypatch.setattr(menu, "describe", lambda table: server.services.faces.several(range(52)))
    await solo.press("More")
    assert server.checker.leaks
    server.checker.leaks.clear()


async def test_the_leak_check_that_guards_every_test_does_catch_a_leak(server, monkeypatch):
    monkeypatch.setattr(hand_screen, "_notes", lambda view, faces: [faces.several(range(52))])
    await server.table_of("solo")
    assert server.checker.leaks
    server.checker.leaks.clear()
