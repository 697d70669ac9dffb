import gc

from bot.demo.reading import words
from bot.engine.cards import card
from tests.support.server import custom_id, labels, on_turn, play, playable, privately

DAY = 24 * 60 * 60


def results(server):
    return dict(server.query("SELECT name, place FROM results JOIN names USING (player_id)"))


async def test_when_the_clock_runs_out_the_ai_moves_and_a_late_press_does_nothing(server):
    people = await server.table_of("north", "east", passing="none")
    slow = on_turn(people)
    late = custom_id(slow.hand, playable(slow.hand)[0])
    await server.wait(89)
    assert "Time ran out" not in slow.text
    await server.wait(2)
    moved = await server.game()
    await slow.forge(late)
    assert "Time ran out, so the AI played <:" in slow.text
    assert await server.game() == moved


async def test_a_pass_with_two_cards_picked_is_completed(server):
    north, east = await server.table_of("north", "east")
    await east.move()
    picks = playable(north.hand)[:2]
    for pick in picks:
        await north.press(pick)
    await server.wait(91)
    state = await server.game()
    assert state.game.latest.passes[state.chair_of(north.id).seat][:2] == tuple(map(card, picks))
    assert state.game.latest.public.played


async def test_after_two_misses_the_ai_keeps_the_seat_until_the_player_is_back(server):
    keen, absent = await server.table_of("keen", "absent", rounds=2)
    await keen.move()
    for clock in (90, 30):
        await play(keen)
        await server.wait(clock - 5)
        assert "I'm back" not in labels(absent.hand)
        await server.wait(6)
    await play(keen, moves=4)
    assert "The AI is playing for you" in absent.text
    assert len((await server.game()).game.latest.public.tricks) >= 3
    await absent.press("I'm back")
    await play(keen)
    assert playable(absent.hand)


async def test_having_the_ai_make_over_a_third_of_your_moves_is_last_place(server):
    keen, absent = await server.table_of("keen", "absent")
    for _ in range(3):
        await play(keen)
        await server.wait(91)
    assert "Last (forfeit) **absent**" in absent.text
    assert results(server)["keen"] < results(server)["absent"] == 4


async def test_when_everyone_walks_away_the_game_pauses_and_frees_the_channel(server):
    north, east = await server.table_of("north", "east", mode="plus")
    await server.wait(600)
    paused = await server.game()
    assert "Paused" in north.text
    assert "Paused" in words(server.messages()[0])
    await server.wait(DAY)
    assert await server.game() == paused
    assert "Join" in labels(await server.person("newcomer").run("hearts start"))
    await east.press("I'm back")
    await play(east)
    assert len(results(server)) == 2


async def test_a_lone_human_has_no_clock_but_abandoning_for_a_week_is_last_place(server):
    (solo,) = await server.table_of("solo", mode="plus")
    await server.wait(6 * DAY)
    assert "Pick a card" in solo.text
    assert "<t:" not in solo.text
    await solo.move()
    await server.wait(7 * DAY - 60)
    assert not results(server)
    await server.wait(120)
    assert "abandoned" in solo.text
    assert results(server) == {"solo": 4}


async def test_a_game_of_several_that_is_abandoned_counts_for_nobody(server):
    north, _ = await server.table_of("north", "east")
    await server.wait(8 * DAY)
    assert "counts for nobody" in north.text
    assert not results(server)


async def test_a_restart_gives_the_player_on_turn_a_full_clock(server):
    people = await server.table_of("north", "east", passing="none")
    slow = on_turn(people)
    await server.wait(80)
    await server.restart()
    await server.wait(85)
    assert "Time ran out" not in slow.text
    await server.wait(6)
    assert "Time ran out" in slow.text


async def test_idle_and_finished_games_leave_memory(server):
    def in_memory():
        gc.collect()  # SimCord's record of each callback is a cycle
        return server.services.hall.tables_in_memory

    (solo,) = await server.table_of("solo")
    assert in_memory() == 1
    await server.wait(25 * 60)
    assert in_memory() == 0
    await play(solo)
    assert server.messages(label="Rematch")
    assert in_memory() == 0


async def test_leaving_states_the_cost_and_is_last_place(server):
    stayer, leaver = await server.table_of("stayer", "leaver", mode="plus")
    question = await leaver.run("hearts leave")
    assert "last place, which lowers your rating" in privately(question)
    assert "Nothing has changed" in words(await leaver.press("Keep playing", question))
    assert playable(leaver.hand)

    await leaver.press("Leave game", await leaver.run("hearts leave"))
    assert "You have left" in leaver.text
    assert "no seat" in privately(await leaver.press("My hand", server.messages()[0]))
    await play(stayer)
    assert results(server)["stayer"] < results(server)["leaver"] == 4
    assert server.query("SELECT rating_after < 1000 FROM results WHERE place = 4") == [(1,)]


async def test_a_leaver_is_last_even_if_the_others_then_stop(server):
    north, east, leaver = await server.table_of("north", "east", "leaver")
    await leaver.press("Leave game", await leaver.run("hearts leave"))
    assert "if east agrees" in privately(await north.run("hearts stop"))
    assert "north asked to stop" in words(server.messages()[0])
    await east.press("Agree to stop")
    assert "was stopped" in north.text
    assert results(server) == {"leaver": 4}


async def test_a_request_to_stop_lapses_with_the_round(server):
    north, east = await server.table_of("north", "east", rounds=2)
    await north.run("hearts stop")
    while "Round 2" not in east.text:
        await play(north, east, moves=1)
    assert "if north agrees" in privately(await east.run("hearts stop"))


async def test_a_moderator_stops_a_game_at_once_only_if_not_playing_in_it(server):
    playing, watching = (server.person(n, manage_messages=True) for n in ("playing", "watching"))
    await server.table_of(playing, "other")
    assert "if other agrees" in privately(await playing.run("hearts stop"))
    assert "not at a table" in privately(await server.person("stranger").run("hearts stop"))
    elsewhere = await watching.run("hearts rules", server.guild.create_text_channel("elsewhere"))
    assert "no seat" in privately(await watching.forge("stop:1:0", elsewhere))
    assert "stopped" in privately(await watching.run("hearts stop"))
    assert "called off" in playing.text
    assert not results(server)


async def test_stopping_as_the_only_human_is_last_place_moderator_or_not(server):
    (solo,) = await server.table_of(server.person("solo", manage_messages=True), mode="plus")
    await solo.stop_alone()
    assert results(server) == {"solo": 4}


async def test_a_game_that_ends_long_after_its_board_says_nothing_but_its_result(server):
    await server.table_of("solo")
    await server.wait(8 * DAY)
    assert [labels(message) for message in server.messages()] == [["Rematch"]]
