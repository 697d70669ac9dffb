"""Discord, the disk and the bot's own code go wrong, and the game goes on."""

import sqlite3
import threading
from contextlib import closing

import pytest

from bot.ai import beginner
from bot.demo.reading import words
from bot.store.waking import Waking
from bot.tables import events
from tests.support.server import labels, on_turn, play, playable, privately

TOKEN_LIFE = 15 * 60


async def finish_in_channel(server, person, *others):
    hand = await person.press("My hand", server.messages(label="My hand")[0])
    assert hand.flags.ephemeral
    while await person.move(person.current(hand)) or any([await other.move() for other in others]):
        pass
    assert server.messages(label="Rematch")


async def test_with_dms_closed_from_the_start_the_game_goes_on_through_my_hand(server):
    shy = server.person("shy")
    shy.close_dms()
    await server.table_of(shy)
    assert "I cannot DM shy" in words(server.messages()[0])
    await finish_in_channel(server, shy)
    assert len(server.requests("POST", f"/channels/{shy.user.dm_channel.id}/")) == 1


async def test_with_dms_closed_in_mid_game_the_nudge_is_a_mention_that_goes_away(server):
    people = await server.table_of("north", "east", passing="none")
    shy = on_turn(people)
    shy.close_dms()
    await server.wait(31)
    board, nudge = server.messages()
    assert f"I cannot DM {shy.name}" in words(board)
    assert f"<@{shy.id}>" in words(nudge)
    pings = [r.json["allowed_mentions"] for r in server.requests("POST", "/channels/")]
    assert [ping for ping in pings if ping != {"parse": []}] == [{"parse": [], "users": [shy.id]}]
    await shy.move(await shy.press("My hand", nudge))
    assert len(server.messages()) == 1
    people.remove(shy)
    await finish_in_channel(server, shy, *people)


async def test_my_hand_in_a_dm_that_the_bot_can_no_longer_post_in_is_still_answered(server):
    slow = on_turn(await server.table_of("north", "east", passing="none"))
    await server.wait(31)
    slow.close_dms()
    hand = await slow.press("My hand", slow.dms[-1])
    assert await slow.move(hand)


async def test_a_player_with_closed_dms_is_on_the_clock_too(server):
    shy = server.person("shy")
    shy.close_dms()
    _, keen = await server.table_of(shy, "keen")
    await keen.move()
    await server.wait(91)
    assert (await server.game()).game.latest.public.played


async def test_a_deleted_board_or_hand_is_sent_again(server):
    people = await server.table_of("north", "east", passing="none")
    await play(*people, moves=4)
    (waiting,) = [person for person in people if person is not on_turn(people)]
    server.delete(waiting.hand)
    server.delete(server.messages()[0])
    await on_turn(people).move()
    await play(*people, moves=2)
    assert len(waiting.dms) == len(server.messages(label="My hand")) == 1


@pytest.mark.parametrize(
    ("status", "code"), [(403, 50001), (403, 50013), (404, 10003), (403, 160005)]
)
async def test_a_lost_channel_is_tried_once_and_the_game_is_finished_by_dm(server, status, code):
    (solo,) = await server.table_of("solo")
    await server.wait(TOKEN_LIFE)
    server.fail("*", f"/channels/{server.channel.id}/*", status, code)
    await play(solo)
    assert sum(f"/channels/{server.channel.id}/" in r.path for r in server.env.http_requests) == 1
    assert "Review" in labels(solo.hand)
    assert server.query("SELECT count(*) FROM results") == [(1,)]
    assert server.query("SELECT wake_at FROM tables") == [(None,)]


@pytest.mark.parametrize("address_was_saved", [True, False])
async def test_a_join_that_a_kill_kept_from_the_board_shows_after_the_restart(
    server, address_was_saved
):
    opener, joiner = server.person("opener"), server.person("joiner")
    lobby = await opener.run("hearts start")

    def as_a_kill_leaves_it():
        server.query("INSERT INTO players VALUES (2)")
        server.query("INSERT INTO identities (player_id, user_id) VALUES (2, ?)", joiner.id)
        server.query("INSERT INTO names VALUES (2, ?, 'joiner')", server.guild.id)
        server.query("INSERT INTO seats (table_id, player_id) VALUES (1, 2)")
        server.query("DELETE FROM messages WHERE NOT ?", address_was_saved)

    await server.restart(while_down=as_a_kill_leaves_it)
    if not address_was_saved:
        assert "already have a seat" in privately(await joiner.press("Join", lobby))
    (board,) = server.messages()
    assert "joiner" in words(board)


async def test_a_game_never_starts_while_a_kill_could_still_lose_its_board(server):
    opener = server.person("opener")
    lobby = await opener.run("hearts start")
    await server.restart(while_down=lambda: server.query("DELETE FROM messages"))
    server.query(
        """CREATE TRIGGER too_soon BEFORE INSERT ON events WHEN NOT EXISTS (SELECT * FROM messages)
        BEGIN SELECT RAISE(ABORT, 'a kill now would post a second board'); END"""
    )
    await opener.press("Start", lobby)
    assert [board.id for board in server.messages(label="My hand")] == [lobby.id]


async def test_a_lobby_in_a_deleted_channel_leaves_no_ghost(server):
    await server.person("opener").run("hearts start")
    server.env.backend.delete_channel(server.channel.id)
    await server.env.settle()
    assert (await server.game()).ending == "cancelled"


@pytest.mark.parametrize("code", [30046, 50083])
async def test_a_board_that_cannot_be_edited_is_posted_anew(server, code):
    (solo,) = await server.table_of("solo")
    (old,) = server.messages()
    await server.wait(TOKEN_LIFE)
    server.fail("PATCH", f"/channels/*/messages/{old.id}", 400, code)
    await play(solo, moves=3)
    (new,) = server.messages()
    assert new.id != old.id
    assert f"trick {len((await server.game()).game.latest.public.tricks)} of 13" in words(new)


@pytest.mark.parametrize(("status", "code"), [(404, 10015), (401, 50027)])
async def test_a_dead_token_is_dropped_at_its_first_refusal(server, status, code):
    (solo,) = await server.table_of("solo")
    server.fail("PATCH", "/webhooks/*", status, code)
    before = len(server.requests("PATCH", "/webhooks/"))
    await play(solo)
    assert server.messages(label="Rematch")
    tried = [request.path for request in server.requests("PATCH", "/webhooks/")[before:]]
    assert len(tried) == len(set(tried)) > 0


@pytest.mark.parametrize(("status", "code"), [(503, 0), (429, 0), (400, 40003)])
async def test_passing_errors_heal_and_nothing_is_posted_twice(server, status, code):
    for path in ("/users/@me/channels", "/channels/*/messages", "/interactions/*"):
        server.fail("POST", path, status, code, times=1)
    (solo,) = await server.table_of("solo")
    server.fail("PATCH", "*", status, code, times=2)
    await play(solo)
    assert len(solo.dms) == len(server.messages(label="Rematch")) == 1


async def test_a_hand_that_cannot_be_delivered_holds_up_nobody_elses(server):
    north, east = server.person("north"), server.person("east")
    server.fail("POST", f"/channels/{east.user.dm_channel.id}/messages", 400, 50035)
    server.expects_errors = True
    await server.table_of(north, east)
    assert await north.move()
    await server.wait(220)
    assert (await server.game()).game.latest.public.played


async def test_a_round_of_four_humans_takes_few_counted_requests(server):
    people = await server.table_of("north", "east", "south", "west", rounds=2)
    await play(*people, moves=1)
    before = len(server.env.http_requests)
    while "Round 2" not in people[0].text:
        await play(*people, moves=1)
    made = server.env.http_requests[before:]
    counted = [request for request in made if request.path.startswith("/channels/")]
    boards = [r for r in made if r.json and "My hand" in str(r.json)]
    assert len(counted) + len(boards) <= 20


async def test_a_locked_database_shows_no_move_and_play_goes_on_when_it_is_free(server):
    (solo,) = await server.table_of("solo", passing="none")
    hand, choice = solo.hand, playable(solo.hand)[0]
    server.expects_errors = True
    with closing(sqlite3.connect(server.database)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        assert "could not save" in privately(await solo.press(choice))
    assert words(solo.current(hand)) == words(hand)
    assert choice not in labels(await solo.press(choice, hand))


async def test_a_full_disk_at_the_last_card_records_nothing_and_then_everything(server):
    (solo,) = await server.table_of("solo", mode="plus")
    server.expects_errors = True
    server.query(
        "CREATE TRIGGER full BEFORE INSERT ON results BEGIN SELECT raise(FAIL, 'disk is full'); END"
    )
    await play(solo)
    assert not server.messages(label="Rematch")
    assert not server.query("SELECT 1 FROM ratings UNION SELECT 1 FROM events WHERE kind = 'end'")
    server.query("DROP TRIGGER full")
    await server.wait(7)
    assert len(server.messages(label="Rematch")) == 1
    assert server.query("SELECT games FROM ratings") == [(1,)]


async def test_a_result_that_was_recorded_but_not_announced_is_announced_once(server, monkeypatch):
    (solo,) = await server.table_of("solo")

    async def never_got_this_far(self, table_id):
        pass

    with monkeypatch.context() as patch:
        patch.setattr(Waking, "finish_with", never_got_this_far)
        server.fail("POST", f"/channels/{server.channel.id}/messages", 403, 50013, times=1)
        await play(solo)
    assert not server.messages(label="Rematch")
    for _ in range(2):
        await server.restart()
        assert len(server.messages(label="Rematch")) == 1
    assert server.query("SELECT count(*) FROM results") == [(1,)]


async def test_an_unreadable_log_stops_neither_the_bot_nor_another_table(server):
    (unlucky,) = await server.table_of("unlucky")
    lucky = server.person("lucky")
    await lucky.run_in_dm("hearts start", rounds=1)
    server.expects_errors = True
    await server.restart(lambda: server.query("UPDATE events SET data = '{' WHERE table_id = 1"))
    assert "cannot be read" in privately(await unlucky.press("Refresh"))
    await play(lucky)
    assert "Review" in labels(lucky.hand)
    assert "Join" in labels(await unlucky.run("hearts start"))


async def test_a_bug_at_one_table_names_it_and_is_tried_again(server, monkeypatch, caplog):
    server.expects_errors = True
    with monkeypatch.context() as patch:
        patch.setattr(beginner, "choose", lambda view: 1 / 0)
        (solo,) = await server.table_of("solo")
    assert "Table 1 cannot go on" in caplog.text
    await server.wait(7)
    await play(solo)
    assert server.messages(label="Rematch")


async def test_cards_are_emojis_uploaded_once_and_text_if_the_upload_fails(server):
    (solo,) = await server.table_of("solo", passing="none")
    await server.restart()
    await solo.press("Refresh")
    assert "<:2_of_clubs:" in solo.text
    assert len(server.requests("POST", "/emojis")) == 52

    server.fail("GET", "*/emojis", 500)
    await server.restart()
    await solo.press("Refresh")
    assert "_of_" not in solo.text
    assert "`2♣`" in solo.text


async def test_no_request_replays_a_long_game_on_the_event_loop(server, monkeypatch):
    (solo,) = await server.table_of("solo", rounds=2)
    await play(solo)
    await server.restart()
    threads, decode = [], events.decode
    monkeypatch.setattr(
        events, "decode", lambda *row: threads.append(threading.current_thread()) or decode(*row)
    )
    history = await solo.run("hearts history")
    assert not threads
    assert (await solo.press("Download", history)).attachments
    assert len(threads) > 100
    assert threading.current_thread() not in threads
    threads.clear()
    await solo.press("Download", history)
    assert not threads


async def test_a_replaced_board_is_deleted_even_across_an_outage_and_a_restart(server):
    (solo,) = await server.table_of("solo")
    server.fail("DELETE", "*", 503)
    new = await solo.run("hearts status")
    await server.wait(60)
    assert len(server.messages()) == 2
    await server.restart(server.stop_failing)
    assert server.messages() == [new]
    assert server.query("SELECT DISTINCT undeleted FROM messages") == [("[]",)]
