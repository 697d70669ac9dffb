"""Nothing that a player does alone makes a loss cheaper, and nothing else costs them anything."""

import sqlite3
from contextlib import closing

from bot.club import ratings
from bot.demo.reading import words
from bot.engine.rules import Mode
from bot.levels import Level
from tests.support.server import labels, on_turn, play, playable, privately

MINUTE, DAY = 60, 24 * 60 * 60
CLEAR_LAST = 747
"""A newcomer's rating after coming last to three `normal` AIs."""


def ratings_after(server):
    return [row[0] for row in server.query("SELECT rating_after FROM results ORDER BY place")]


async def let_go_away(server, absent, *others):
    while "I'm back" not in labels(absent.hand):
        await play(*others)
        await server.wait(91)


async def test_stopping_alone_costs_a_clear_last_place(server):
    (solo,) = await server.table_of("solo", mode="plus", ai="normal")
    await solo.stop_alone()
    assert ratings_after(server) == [CLEAR_LAST]


async def test_a_forfeits_unfinished_round_counts_with_all_its_points(server):
    (solo,) = await server.table_of("solo", mode="plus")
    await solo.stop_alone()
    assert "**104.0** a round" in words(await solo.run("leaderboard", by="points a round"))


async def test_the_ai_cannot_play_a_leavers_round_well_for_them(server):
    stayer, leaver = await server.table_of("stayer", "leaver", mode="plus")
    await leaver.leave()
    await play(stayer)
    assert "104.0 points a round" in words(await leaver.run("hearts stats"))


async def test_a_request_to_stop_lapses_when_the_other_leaves(server):
    asker, leaver = await server.table_of("asker", "leaver", mode="plus")
    await asker.run("hearts stop")
    await leaver.leave()
    assert playable(asker.hand)
    assert "asked to stop" not in asker.text


async def test_leaving_while_the_other_is_away_is_still_a_ranked_last_place(server):
    leaver, absent = await server.table_of("leaver", "absent", mode="plus", ai="normal")
    await let_go_away(server, absent, leaver)
    await leaver.leave()
    await absent.press("I'm back")
    await play(absent)
    assert ratings_after(server)[-1] < 800


async def test_after_a_pause_the_game_is_ranked_and_the_ais_moves_count_against_nobody(server):
    early, late = await server.table_of("early", "late", mode="plus")
    for _ in range(4):
        await play(early, late, moves=4)
    await server.wait(10 * MINUTE)
    assert "Paused" in early.text
    await early.press("I'm back")
    await play(early)
    assert "Ranked" in early.text
    assert "forfeit" not in early.text
    assert len(server.query("SELECT * FROM ratings")) == 2


async def test_being_out_of_reach_ends_nothing(server):
    (solo,) = await server.table_of("solo", mode="plus", ai="normal")
    solo.close_dms()
    server.env.backend.delete_channel(server.channel.id)
    await server.wait(DAY)
    elsewhere = server.guild.create_text_channel("elsewhere")
    assert playable(await solo.run("hearts hand", elsewhere))
    await server.wait(7 * DAY)
    assert ratings_after(server) == [CLEAR_LAST]


async def test_being_forgotten_gives_no_second_try_at_the_daily(server):
    keen = server.person("keen")
    await keen.run("hearts daily")
    await play(keen)
    await keen.press("Forget me", await keen.run("hearts forget-me"))
    await server.restart()
    assert "one try" in privately(await keen.run("hearts daily"))
    assert not server.is_stored(keen.id.to_bytes(8))
    ((digest,),) = server.query("SELECT digest FROM forgotten_tries")
    await server.wait(DAY + 60 * MINUTE)
    assert not server.is_stored(digest)
    assert playable(await keen.run("hearts daily"))


async def test_a_stop_that_costs_something_names_the_game_and_the_cost_and_asks_first(server):
    (solo,) = await server.table_of("solo", mode="plus")
    question = await solo.run("hearts stop")
    assert f"Hearts Plus in <#{server.channel.id}>" in privately(question)
    assert "last place, which lowers your rating" in words(question)
    assert labels(question) == ["Stop game", "Keep playing"]
    await solo.press("Keep playing", question)
    assert playable(solo.hand)


async def test_a_stop_meant_for_another_table_does_not_end_your_daily(server):
    await server.table_of("north", "east")
    keen = server.person("keen")
    await keen.run("hearts daily")
    assert "Daily Hearts" in privately(await keen.run("hearts stop"))
    assert playable(keen.hand)


async def test_an_old_button_to_agree_asks_first_once_it_would_be_a_forfeit(server):
    stayer, leaver = await server.table_of("stayer", "leaver", mode="plus")
    await leaver.leave()
    assert "Stop game" in labels(await stayer.forge("agree_to_stop:1:0"))
    assert not server.query("SELECT * FROM results")


async def test_an_away_seat_has_no_vote_and_the_game_counts_for_nobody(server):
    present, absent = await server.table_of("present", "absent", mode="plus")
    await let_go_away(server, absent, present)
    assert "stopped" in privately(await present.run("hearts stop"))
    assert "counts for nobody" in absent.text
    assert not server.query("SELECT * FROM results")


async def slow_player(server):
    slow = on_turn(await server.table_of("north", "east", passing="none"))
    await server.wait(40)
    return slow


async def is_timed_out_only_after_a_full_clock(server, slow):
    await server.wait(80)
    spared = "Time ran out" not in slow.text and playable(slow.hand)
    await server.wait(40)
    return spared and "Time ran out" in slow.text


async def test_no_clock_runs_while_the_gateway_is_down(server):
    slow = await slow_player(server)
    await server.gateway_event("shard_disconnect")
    await server.wait(8 * DAY)
    await server.gateway_event("shard_resumed")
    assert await is_timed_out_only_after_a_full_clock(server, slow)


async def test_no_clock_runs_while_discord_answers_503(server):
    slow = await slow_player(server)
    server.fail("*", "*", 503)
    await server.wait(5 * MINUTE)
    server.stop_failing()
    assert await is_timed_out_only_after_a_full_clock(server, slow)


async def test_no_clock_runs_while_the_database_is_locked(server):
    slow = await slow_player(server)
    server.expects_errors = True
    with closing(sqlite3.connect(server.database)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        assert "could not save" in privately(await slow.press(playable(slow.hand)[0]))
        await server.wait(2 * MINUTE)
    assert await is_timed_out_only_after_a_full_clock(server, slow)


async def test_a_game_does_not_expire_while_the_bot_is_off(server):
    (solo,) = await server.table_of("solo", mode="plus")
    await server.wait(2 * DAY)
    await server.restart(off_for=8 * DAY)
    await server.wait(5 * DAY - 60 * MINUTE)
    assert playable(solo.hand)
    await server.wait(120 * MINUTE)
    assert "abandoned" in solo.text


async def test_a_result_keeps_the_ai_rating_that_it_was_played_against(server, monkeypatch):
    (solo,) = await server.table_of("solo", mode="plus")
    await solo.stop_alone()
    kept = server.query("SELECT * FROM ratings")
    monkeypatch.setitem(ratings.AI_MU[Mode.PLUS], Level.EASY, 40)
    await server.rebuild_ratings()
    assert server.query("SELECT * FROM ratings") == kept


async def test_a_daily_begun_just_before_midnight_gets_half_an_hour(server):
    early, late, idle = (server.person(name) for name in ("early", "late", "idle"))
    await early.run("hearts daily")
    await play(early)
    summary = await early.press("Daily result")
    await server.wait(-server.env.now().timestamp() % DAY - 3 * MINUTE)
    for person in (late, idle):
        await person.run("hearts daily")
    await server.wait(29 * MINUTE)
    assert "still playing" in privately(await early.forge("records:1:0", summary))
    await play(late)
    assert "You: **" in privately(await late.press("Daily result"))
    await server.wait(5 * MINUTE)
    assert "abandoned" in idle.text
    assert (await early.forge("records:1:0", summary)).attachments


async def test_a_daily_that_an_outage_prolongs_keeps_its_cards_sealed(server):
    early, late = server.person("early"), server.person("late")
    await early.run("hearts daily")
    await play(early)
    await late.run("hearts daily")
    await server.restart(off_for=2 * DAY)
    assert playable(late.hand)
    assert "still playing" in privately(await early.forge("records:1:0"))
