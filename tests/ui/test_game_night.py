import pytest

from bot.demo.reading import words
from bot.engine.rules import Mode
from tests.support.server import labels, play, playable, privately

DAY = 24 * 60 * 60


def results(server):
    return dict(server.query("SELECT name, place FROM results JOIN names USING (player_id)"))


async def test_the_opener_changes_the_table_by_a_form_and_the_lobby_shows_it(server):
    opener, friend = server.person("opener"), server.person("friend")
    lobby = await opener.run("hearts start")
    await friend.press("Join", lobby)
    assert "Only whoever opened" in privately(await friend.press("Options", lobby))

    form = await opener.open_form("Options", lobby)
    shown = words(await opener.submit(form, Mode="plus", AI_level="hard", Clock="300"))
    assert "Hearts Plus\n-# Ranked · 1 round · 5 minutes a move" in shown
    assert "🤖 hard" in shown
    form = await opener.open_form("Options", lobby)
    shown = words(await opener.submit(form, Table="6", Length="rounds 4"))
    assert "Unranked · 4 rounds" in shown
    assert "6. *Free seat*" in shown

    await server.restart()
    await opener.submit(await opener.open_form("Options", lobby), Table="3")
    await server.person("third").press("Join", lobby)
    rules = (await server.game()).setup.rules
    assert (rules.mode, rules.players, rules.rounds) == (Mode.PLUS, 3, 4)
    assert len(playable(friend.hand)) == 17


async def test_a_form_that_cannot_be_obeyed_changes_nothing(server):
    opener = server.person("opener")
    lobby = await opener.run("hearts start", players=6)
    for name in ("a", "b", "c"):
        await server.person(name).press("Join", lobby)
    before = (await server.game()).setup
    too_small = await opener.submit(await opener.open_form("Options", lobby), Table="3")
    assert "each of the 4 players" in privately(too_small)
    form = await opener.open_form("Options", lobby)
    await opener.press("Start", lobby)
    assert "has started" in privately(await opener.submit(form, Mode="plus"))
    assert (await server.game()).setup == before


async def test_a_clock_shorter_than_the_servers_is_unranked(server):
    opener = server.person("opener")
    for clock, stakes in ((89, "Unranked"), (90, "Ranked"), (3600, "Ranked")):
        lobby = await opener.run("hearts start", clock=clock)
        assert f"-# {stakes} ·" in words(lobby)
        await opener.press("Cancel", lobby)


async def test_the_clock_is_suggested_in_words(server):
    member = server.person("opener").member
    usual = await member.autocomplete(server.channel, "hearts start", "clock", "")
    assert (usual[0]["name"], usual[-1]["name"]) == ("30 seconds", "3 days")
    two = await member.autocomplete(server.channel, "hearts settings", "clock", "2")
    assert [(c["name"], c["value"]) for c in two] == [
        ("2 minutes", 120),
        ("2 hours", 7200),
        ("2 days", 2 * DAY),
    ]


async def ask_for_seat(server, name):
    late = server.person(name)
    await late.press("Take a seat", server.messages(label="Take a seat")[0])
    return late


async def test_before_the_first_trick_is_over_a_newcomer_counts_like_anyone(server):
    north, east = await server.table_of("north", "east", mode="plus")
    late = await ask_for_seat(server, "late")
    assert "already asking" in privately(
        await server.person("later").press("Take a seat", server.messages()[0])
    )
    await north.press("Let in")
    await server.restart()
    assert "late asks for" in east.text
    assert "no seat" in privately(await late.press("My hand", server.messages()[0]))
    await east.press("Let in")
    await play(north, east, late)
    assert set(results(server)) == {"north", "east", "late"}
    assert "Rating" in late.text


async def test_a_guest_gets_no_result_and_the_game_then_raises_no_rating(server):
    (host,) = await server.table_of("host", mode="plus")
    await play(host, moves=3)
    guest = await ask_for_seat(server, "guest")
    assert "as a guest, and then this game can raise nobody's rating" in host.text
    await host.press("Let in")
    assert "guest cannot" in privately(await guest.run("hearts stop"))
    assert "last place" in privately(await host.run("hearts stop"))
    await play(host, guest)
    assert set(results(server)) == {"host"}
    assert server.query("SELECT had_guest FROM tables") == [(1,)]
    server.query("UPDATE tables SET places = '[2, 2, 2, 2]'")
    seat = (await server.game()).chair_of(host.id).seat
    server.query("UPDATE tables SET places = json_set(places, ?, 1)", f"$[{seat}]")
    await server.rebuild_ratings()
    assert server.query("SELECT rating_after FROM results") == [(1000,)]
    assert "(guest)" in host.text
    assert "## Review" in words(await guest.press("Review"))


async def test_in_an_unranked_game_one_player_decides(server):
    north, east = await server.table_of("north", "east")
    await ask_for_seat(server, "unwanted")
    await north.press("Not now")
    assert "asks for" not in east.text
    wanted = await ask_for_seat(server, "wanted")
    await east.press("Let in")
    assert "Waiting for" in wanted.text


async def test_an_answer_to_a_question_that_has_since_changed_lets_nobody_in(server):
    (host,) = await server.table_of("host", mode="plus")
    await ask_for_seat(server, "late")
    await play(host, moves=3)
    hand = host.hand
    assert "has changed" in privately(await host.forge("let_in:1:0:2:0"))
    assert "Let in" in labels(host.current(hand))


async def test_a_seat_that_was_left_can_be_taken_but_not_by_its_leaver(server):
    *stayers, leaver = await server.table_of("north", "east", "south", "leaver", mode="plus")
    assert labels(server.messages()[0]) == ["My hand"]
    await leaver.leave()
    assert "nobody sits twice" in privately(await leaver.press("Take a seat", server.messages()[0]))
    late = await ask_for_seat(server, "late")
    for stayer in stayers:
        await stayer.press("Let in")
    assert "You have left" in leaver.text
    await play(*stayers, late)
    assert len(results(server)) == 5
    assert results(server)["leaver"] == 4
    assert "Last (forfeit) **leaver**" in late.text
    kept = server.query("SELECT * FROM ratings")
    await server.rebuild_ratings()
    assert server.query("SELECT * FROM ratings") == kept


async def test_forget_me_withdraws_a_request_for_a_seat(server):
    (host,) = await server.table_of("host")
    late = await ask_for_seat(server, "Zebulon")
    await late.press("Forget me", await late.run("hearts forget-me"))
    assert "asks for" not in host.text
    await server.wait(60 * 60)
    assert not server.is_stored(b"Zebulon")


async def paused(server):
    north, east = await server.table_of("north", "east", mode="plus")
    assert "if east agrees" in privately(await north.run("hearts pause"))
    assert playable(north.hand)
    await east.press("Pause")
    await server.wait(60 * 60)
    assert "Paused** for" in north.text
    await north.press("I'm back")
    return north, east


async def test_a_pause_ends_when_all_who_asked_are_back(server):
    north, east = await paused(server)
    assert "north is back" in east.dms[-1].content
    assert not playable(north.hand)
    assert "if east agrees" in privately(await north.run("hearts stop"))
    await east.press("I'm back")
    assert east.dms == [east.hand]
    await server.wait(80)
    await play(north, east)
    assert "Ranked" in north.text
    assert not any(chair.missed_moves for chair in (await server.game()).chairs)


async def test_after_a_day_a_pause_ends_for_whoever_is_back(server):
    north, _ = await paused(server)
    await server.wait(DAY - 2 * 60 * 60)
    assert not playable(north.hand)
    await server.wait(60 * 60 + 10)
    await play(north)
    assert "Ranked" in north.text
    assert "forfeit" not in north.text


@pytest.mark.parametrize(("clock", "shorter"), [(90, 30), (30, 15), (7200, 7200)])
async def test_after_a_missed_move_the_next_clock_is_shorter_but_not_at_a_slow_table(
    server, clock, shorter
):
    keen, absent = await server.table_of("keen", "absent", clock=clock)
    await keen.move()
    await server.wait(clock + 1)
    await play(keen)
    deadline = int(absent.text.rpartition("<t:")[2].partition(":")[0])
    assert shorter - 3 <= deadline - server.env.now().timestamp() <= shorter


async def test_a_rematch_pressed_in_a_dm_opens_the_lobby_and_is_offered_to_the_others(server):
    people = north, east, south = await server.table_of("north", "east", "south")
    await play(*people)
    assert "opening in" in privately(await north.press("Rematch"))
    (lobby,) = server.messages(label="Join")
    assert "1. **north**" in words(lobby)
    offer = east.dms[-1]
    assert "north offers a rematch" in offer.content
    await east.press("Join", offer)
    await south.press("Rematch", server.messages(label="Rematch")[0])
    assert "3. **south**" in words(north.current(lobby))
    assert not [dm for person in people for dm in person.dms if dm.content]


async def test_someone_who_has_left_the_server_cannot_open_a_rematch_there(server):
    (solo,) = await server.table_of("solo")
    await play(solo)
    server.guild.remove_member(solo.member)
    assert "closed to you" in privately(await solo.press("Rematch"))
    assert server.query("SELECT count(*) FROM tables") == [(1,)]


@pytest.mark.parametrize("change", ["the first trick", "the people"])
async def test_a_half_given_consent_is_asked_for_again_when_things_change(server, change):
    north, east = await server.table_of("north", "east", mode="plus")
    await ask_for_seat(server, "late")
    await north.press("Let in")
    assert "Let in" not in labels(north.hand)
    await (east.leave() if change == "the people" else play(north, east, moves=5))
    assert "Let in" in labels(north.hand)
