from dataclasses import replace

import discord
import pytest

from bot.demo.reading import words
from bot.tables.hall import MAX_OPEN_TABLES
from tests.support.server import labels, play, privately


async def test_the_lobby_seats_its_opener_and_says_that_it_is_ranked(server):
    lobby = await server.person("opener").run("hearts start")
    assert labels(lobby) == ["Join", "Leave", "Start", "Options", "Cancel", "Learn"]
    assert "1. **opener**" in words(lobby)
    assert "Ranked · to 100" in words(lobby)
    assert "🤖 normal" in words(lobby)


async def test_house_rules_are_spelled_out_and_unrank_the_game(server):
    opener = server.person("opener")
    lobby = words(await opener.run("hearts start", jack_of_diamonds=True, rounds=1))
    for text in (lobby, privately(await opener.run("hearts rules"))):
        assert "`J♦` scores −10" in text
        assert "1 round" in text
    assert "Unranked" in lobby


async def test_join_and_leave(server):
    opener, friend = server.person("opener"), server.person("friend")
    lobby = await opener.run("hearts start")
    assert "no seat here" in privately(await friend.press("Leave", lobby))
    assert "Join" in privately(await friend.press("Start", lobby))
    assert "friend" in words(await friend.press("Join", lobby))
    assert "already have a seat" in privately(await friend.press("Join", lobby))
    assert "opener" not in words(await opener.press("Leave", lobby))
    assert "You have left" in privately(await friend.run("hearts leave"))
    assert "closed" in words(server.messages()[0])


async def test_only_the_opener_or_a_moderator_can_cancel(server):
    opener, friend = server.person("opener"), server.person("friend")
    for canceller in (opener, server.person("moderator", manage_messages=True)):
        lobby = await opener.run("hearts start")
        await friend.press("Join", lobby)
        assert "Only whoever opened" in privately(await friend.press("Cancel", lobby))
        assert "closed" in words(await canceller.press("Cancel", lobby))


async def test_an_untouched_lobby_closes_after_ten_minutes(server):
    lobby = await server.person("opener").run("hearts start")
    await server.wait(500)
    await server.person("friend").press("Join", lobby)
    await server.wait(590)
    assert server.messages(label="Join")
    await server.wait(20)
    assert "closed" in words(server.messages()[0])


async def test_a_lobby_outlives_a_restart(server):
    opener = server.person("opener")
    lobby = await opener.run("hearts start")
    await server.restart()
    assert "friend" in words(await server.person("friend").press("Join", lobby))
    await opener.press("Start", lobby)
    assert [labels(message) for message in server.messages()] == [["My hand", "Take a seat"]]


async def test_a_late_join_is_told_that_the_game_has_started(server):
    await server.table_of("north", "east", "south", "west")
    late = server.person("late")
    assert "has started" in privately(await late.forge("join:1:0", server.messages()[0]))


async def test_a_second_start_points_to_the_table_and_suggests_a_thread(server):
    await server.table_of("north", "east")
    refusal = privately(await server.person("third").run("hearts start"))
    assert f"/{server.messages()[0].id})" in refusal
    assert "thread" in refusal


async def test_another_persons_solo_game_gives_up_the_channel_and_goes_on_by_dm(server):
    (solo,) = await server.table_of("solo")
    assert "already has [a table]" in privately(await solo.run("hearts start"))
    assert "Join" in labels(await server.person("newcomer").run("hearts start"))
    assert "goes on by DM" in words(server.messages()[0])
    await play(solo)
    assert "wins" in solo.text or "share the win" in solo.text
    assert not server.messages(label="Rematch")
    assert "in 1 game" in words(await solo.run("leaderboard", by="wins"))


@pytest.mark.parametrize("permission", ["send_messages", "attach_files"])
async def test_a_missing_permission_is_named(server, permission):
    overwrites = {server.guild.me: discord.PermissionOverwrite(**{permission: False})}
    shut = server.guild.create_text_channel("shut", overwrites=overwrites)
    refusal = privately(await server.person("opener").run("hearts start", shut))
    assert f"**{permission.replace('_', ' ').title()}**" in refusal
    assert not server.query("SELECT * FROM tables")


async def test_a_game_in_a_thread(server):
    solo = server.person("solo")
    with server.env.time_context():
        channel = server.env.bot.get_channel(server.channel.id)
        await channel.create_thread(name="table", type=discord.ChannelType.public_thread)
    (solo.channel,) = server.channel.threads
    await play(*await server.table_of(solo))
    assert server.messages(solo.channel, "Rematch")


async def test_status_brings_the_board_to_the_bottom(server):
    solo = server.person("solo")
    assert "no table" in privately(await solo.run("hearts status"))
    await server.table_of(solo)
    chat = await solo.member.send(server.channel, "chatter")
    board = await solo.run("hearts status")
    assert [message.id for message in server.messages()] == [chat.id, board.id]
    await play(solo, moves=3)
    tricks = len((await server.game()).game.latest.public.tricks)
    assert f"trick {tricks} of 13" in words(solo.current(board)) != words(board)


async def test_rematch_opens_a_lobby_with_the_same_rules_and_the_presser_seated(server):
    north, east = await server.table_of("north", "east", moon="subtract")
    await play(north, east)
    lobby = words(await east.press("Rematch", server.messages(label="Rematch")[0]))
    assert "1. **east**" in lobby
    assert "north" not in lobby
    assert (await server.game(2)).setup == replace((await server.game(1)).setup, follows=1)


async def test_a_person_may_sit_at_ten_tables_and_no_more(server):
    keen = server.person("keen")
    for _ in range(MAX_OPEN_TABLES):
        await keen.run_in_dm("hearts start", ai="easy")
    assert "10 tables" in privately(await keen.run("hearts start"))
    lobby = await server.person("other").run("hearts start")
    assert "10 tables" in privately(await keen.press("Join", lobby))
    assert len(labels(await keen.run("hearts hand"))) == MAX_OPEN_TABLES


async def test_commands_are_registered_only_when_they_have_changed(server):
    await server.restart()
    assert len(server.requests("PUT", "/commands")) == 1
    await server.restart(lambda: server.query("UPDATE registrations SET digest = 'older'"))
    assert len(server.requests("PUT", "/commands")) == 2
