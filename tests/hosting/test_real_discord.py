"""What the real Discord does and SimCord does not, against the loopback."""

import asyncio
import re
import signal
import sqlite3
from contextlib import closing

import pytest

from tests.support.loopback.chaos import broken_promises
from tests.support.loopback.discord import LoopbackDiscord
from tests.support.loopback.players import Habits, Party
from tests.support.loopback.process import BotProcess
from tests.support.loopback.world import GROUP_DM, PRIVATE_THREAD

BRISK = Habits(card_seconds=0.06, pick_seconds=0.06, idle_seconds=2)
WITHOUT_THE_BOT = {
    "a group DM": {"type": GROUP_DM, "has_bot": False},
    "a server that added only its commands": {"has_bot": False},
    "a private thread": {"type": PRIVATE_THREAD, "has_bot": False},
}


async def until(condition):
    async with asyncio.timeout(60):
        while not (found := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    return found


async def answer(sending):
    interaction = await sending
    await asyncio.wait_for(interaction.answered.wait(), 10)
    return interaction.original


def press(discord, user, message, label):
    return answer(discord.press(user, message, message.content.enabled[label]["custom_id"]))


async def test_where_the_bot_is_no_member_a_game_outlives_its_tokens_and_leaks_nothing(tmp_path):
    habits = Habits(card_seconds=0.4, pick_seconds=0.1, idle_seconds=2)
    async with (
        LoopbackDiscord(limited=False, speed=200) as discord,
        BotProcess(discord, tmp_path, HEARTS_PACE=0) as bot,
        asyncio.timeout(120),
    ):
        parties = [
            Party(discord, 2, habits, 0, where, mode="plus", ai="easy", passing="cycle")
            for where in WITHOUT_THE_BOT.values()
        ]
        await asyncio.gather(*(party.play() for party in parties))
        for party in parties:
            user, channel = party.users[0], party.channel
            await until(lambda: "Rematch" in channel.public()[-1].content.enabled)  # noqa: B023
            *boards, result = channel.public()
            assert len(boards) > 1
            assert discord.world.age(boards[0].id) > 15 * 60
            assert "Unranked" in result.content.text
            wins = await answer(discord.run(user, channel, "leaderboard", by="wins"))
            assert wins.content.text.count("in 1 game") == 2
            slow = await answer(discord.run(user, channel, "hearts start", clock=7200))
            assert "oauth2/authorize" in slow.content.text
        assert await bot.stop() == 0
    assert not discord.counts["error 50027"]
    for party in parties:
        assert not await broken_promises(bot, discord, party)


async def test_without_the_bot_a_press_mends_what_a_kill_left_frozen(tmp_path):
    async with LoopbackDiscord(limited=False) as discord, BotProcess(discord, tmp_path) as bot:
        channel = await discord.new_channel(has_bot=False)
        discord.world.closed_dms.add(1)
        board = await answer(discord.run(1, channel, "hearts start", ai="easy"))
        as_a_lobby = board.content
        await press(discord, 1, board, "Start")
        hand = await press(discord, 1, board, "My hand")

        async def kill():
            await bot.stop(signal.SIGKILL)
            await bot.start()
            await bot.connected()

        await kill()
        board.content = as_a_lobby
        await press(discord, 1, board, "Start")
        await until(lambda: "My hand" in board.content.enabled)

        await kill()
        await press(discord, 1, await answer(discord.run(1, channel, "hearts stop")), "Stop game")
        assert "was stopped" in (await press(discord, 1, hand, "Refresh")).content.text


async def test_a_server_that_forces_private_replies_gets_a_lone_game(tmp_path):
    async with LoopbackDiscord(limited=False) as discord, BotProcess(discord, tmp_path):
        channel = await discord.new_channel(has_bot=False, forces_private=True)
        board = await answer(discord.run(1, channel, "hearts start", ai="easy"))
        await until(lambda: "My hand" in board.content.enabled)
        assert "Pick three" in (await press(discord, 1, board, "My hand")).content.text


async def test_it_makes_add_app_bring_the_bot_and_logs_both_links(tmp_path):
    async with LoopbackDiscord() as discord, BotProcess(discord, tmp_path) as bot:
        to_servers, to_users = (discord.api.install_settings[kind] for kind in "01")
        assert "bot" in to_servers["oauth2_install_params"]["scopes"]
        assert to_users["oauth2_install_params"]["scopes"] == ["applications.commands"]
        assert discord.api.commands[0]["integration_types"] == [0, 1]
        assert discord.api.commands[0]["contexts"] == [0, 1, 2]
    assert len(re.findall(r"authorize\?client_id=1000", bot.log.read_text())) == 2


@pytest.mark.parametrize("way", ["a press", "the command"])
async def test_after_three_seconds_of_a_hung_edit_there_is_a_new_hand(tmp_path, way):
    async with (
        LoopbackDiscord(limited=False) as discord,
        BotProcess(discord, tmp_path, HEARTS_PACE=0),
    ):
        party = Party(discord, 2, BRISK, 0, ai="easy")
        await party.sit_down()
        stuck, other = party.users
        frozen = await until(lambda: party.hand(stuck))
        await asyncio.sleep(0.5)
        discord.next_faults.append(("PATCH", f"/channels/{frozen.channel.id}/", "hang"))
        await answer(discord.run(other, party.channel, "hearts stop"))
        await until(lambda: discord.counts["hangs"])
        await asyncio.sleep(3.1)
        if way == "a press":
            await press(discord, stuck, frozen, "Refresh")
        else:
            await answer(discord.run(stuck, party.channel, "hearts hand"))
        async with asyncio.timeout(15):
            await until(lambda: frozen not in frozen.channel.public())
        (new,) = frozen.channel.public()
        assert "asked to stop" in new.content.text
        assert new.nonce


async def test_a_board_that_comes_too_late_to_be_a_reply_is_posted_once(tmp_path):
    async with LoopbackDiscord(limited=False) as discord, BotProcess(discord, tmp_path) as bot:
        channel = await discord.new_channel(type=PRIVATE_THREAD)
        discord.next_faults += [("GET", "/channels/", "hang")]
        discord.next_faults += [("POST", "/channels/", "500 once done")]
        discord.next_faults += [("POST", "/webhooks/", "500 once done")]
        await answer(discord.run(1, channel, "hearts start"))
        discord.hangs_are_over.set()
        await until(lambda: saved_addresses(bot))
    assert ["Join" in message.content.enabled for message in channel.messages.values()] == [True]


async def test_edits_that_land_after_a_kill_and_the_games_end_spoil_no_last_view(tmp_path):
    async with (
        LoopbackDiscord(limited=False) as discord,
        BotProcess(discord, tmp_path, HEARTS_PACE=0) as bot,
        asyncio.timeout(120),
    ):
        discord.hang_seconds = 120
        party = Party(discord, 2, BRISK, 0, rounds=1, players=6, ai="easy")
        await party.sit_down()
        await until(lambda: len(saved_addresses(bot)) == 3 and all(map(party.hand, party.users)))
        dm = discord.world.dm(party.users[0])
        discord.next_faults += [("PATCH", f"/channels/{dm.id}/", "hang")]
        discord.next_faults += [("PATCH", "/webhooks/", "hang")]
        await answer(discord.run(party.users[1], party.channel, "hearts stop"))
        await until(lambda: discord.counts["hangs"] == 2)
        await bot.stop(signal.SIGKILL)
        await bot.start()
        await bot.connected()
        await party.play()
        await until(lambda: not saved_addresses(bot))
        discord.hangs_are_over.set()
        await until(lambda: discord.counts["hangs that have ended"] == 2)
    assert not await broken_promises(bot, discord, party)


async def test_a_board_is_posted_anew_before_it_is_edited_at_an_hour_old(tmp_path):
    habits = Habits(card_seconds=0.5, idle_seconds=2)
    async with (
        LoopbackDiscord(limited=False, speed=1500) as discord,
        BotProcess(discord, tmp_path, HEARTS_PACE=0),
        asyncio.timeout(120),
    ):
        party = Party(discord, 1, habits, 0, rounds=1, passing="none", ai="easy")
        await party.sit_down()
        (first,) = party.channel.public()
        await party.play(party.channel)
        await until(lambda: first not in party.channel.public())  # it may follow the result
    assert not first.late_edits
    assert not discord.counts["error 30046"]


async def test_a_rate_limit_on_a_dm_puts_no_id_in_the_log(tmp_path):
    async with LoopbackDiscord(limited=False) as discord, BotProcess(discord, tmp_path) as bot:
        party = Party(discord, 1, BRISK, 0, ai="easy")
        dm = discord.world.dm(party.users[0])
        discord.next_faults.append(("POST", f"/channels/{dm.id}/", "429"))
        await party.sit_down()
        await until(dm.public)
    assert "rate limited" in bot.log.read_text()
    assert str(dm.id) not in bot.log.read_text()


async def test_a_review_that_a_stop_cuts_short_offers_to_try_again(tmp_path):
    async with (
        LoopbackDiscord(limited=False) as discord,
        BotProcess(discord, tmp_path, shares_compiled_code=False, HEARTS_PACE=0) as bot,
    ):
        party = Party(discord, 1, BRISK, 0, mode="plus", ai="easy")
        await party.play()
        (user,) = party.users
        review = await press(discord, user, party.hand(user), "Review")
        assert await bot.stop() == 0
    assert "Reviewing" not in review.content.text
    assert "Review" in review.content.enabled


async def test_after_a_kill_a_new_table_does_not_wait_for_the_waiting_games(tmp_path):
    waiting = 200
    async with LoopbackDiscord() as discord, BotProcess(discord, tmp_path, HEARTS_PACE=0) as bot:
        dms = [discord.world.dm(user) for user in range(1, waiting + 1)]
        for dm in dms:
            await answer(discord.run(dm.user_id, dm, "hearts start", ai="easy"))
        await until(lambda: len(saved_addresses(bot)) == waiting)
        await bot.stop(signal.SIGKILL)
        redrawn = []
        for dm in dms:
            dm.watchers.append(redrawn.append)
        await bot.start()
        await bot.connected()
        await until(lambda: len(redrawn) > 30)
        party = Party(discord, 2, BRISK, 0, ai="easy")
        await party.sit_down()
        await until(lambda: all(map(party.hand, party.users)))
        assert len(redrawn) < waiting - 20
        await until(lambda: len(redrawn) == waiting)


def saved_addresses(bot):
    with closing(sqlite3.connect(bot.database)) as database:
        return database.execute("SELECT * FROM messages WHERE message_id").fetchall()
