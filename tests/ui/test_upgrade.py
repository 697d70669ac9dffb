"""An evening's database, as the first release wrote it, under today's bot."""

import sqlite3
from contextlib import closing

import pytest

from bot.demo.reading import words
from tests.store.test_formats import restore
from tests.support.server import Person, labels, play, playable, privately

NAMES = ("quitter", "traveller", "friend", "sleeper", "dozer", "keen", "passer", "waiter", "player")
HOME, ELSEWHERE, LOBBY = 1456074443980800056, 1456076991517163521, 8


@pytest.fixture
async def people(server):
    """The dump's ids are swapped for this Discord's, in which none of its messages exists."""
    everyone = {name: server.person(name) for name in NAMES}
    guild = server.env.create_guild("Elsewhere")
    everyone["abroad"] = Person(
        server, everyone["traveller"].user, guild, guild.create_text_channel("x")
    )
    channels = {n: server.guild.create_text_channel(f"table{n}").id for n in (1, 2, 3, 6, 7)}
    channels[LOBBY] = everyone["abroad"].channel.id

    def swap_in_the_old_database():
        for path in server.database.parent.glob("hearts.db*"):
            path.unlink()
        with closing(sqlite3.connect(restore("1-evening.sql", server.database))) as old, old:
            for number, name in enumerate(NAMES, 1):
                old.execute(
                    "UPDATE players SET discord_id = ? WHERE id = ?", (everyone[name].id, number)
                )
            old.executemany("UPDATE tables SET channel_id = ?2 WHERE id = ?1", channels.items())
            old.execute("UPDATE tables SET guild_id = ? WHERE guild_id = ?", (guild.id, ELSEWHERE))
            for table in ("tables", "results", "ratings", "servers", "daily_entries"):
                old.execute(
                    f"UPDATE {table} SET guild_id = ? WHERE guild_id = ?", (server.guild.id, HOME)
                )
            old.execute("DELETE FROM messages")

    await server.restart(swap_in_the_old_database)
    return everyone


async def test_running_games_finish_on_the_buttons_already_posted(server, people):
    passer, player, keen = people["passer"], people["player"], people["keen"]
    for card in (2, 13, 14):
        await passer.forge(f"select:6:0:{card}")
    await passer.forge("move:6:0:2:13:14")
    await player.forge("move:7:4:6")
    assert "8♣" not in labels(player.hand)
    assert playable(await keen.forge("refresh:5:0"))
    await play(passer, people["waiter"], player, keen)
    assert (await server.game(6)).game.latest.passes[2] == (2, 13, 14)
    assert "Ranked" in passer.text
    assert "Rating" in player.text
    assert "You: **" in words(await keen.press("Daily result"))


async def test_the_lobby_starts(server, people):
    abroad = people["abroad"]
    await abroad.forge("start:8:0", await abroad.run("hearts status"))
    assert "Pick three" in abroad.text


async def test_a_game_that_a_pause_had_unranked_stays_so(server, people):
    await play(people["sleeper"], people["dozer"])
    assert "Unranked" in people["sleeper"].text
    assert "Rating" not in people["sleeper"].text


async def test_a_stop_is_now_a_clear_last_with_all_of_its_rounds_points(people):
    stats = privately(await people["quitter"].run("hearts stats"))
    assert "Rating **747**" in stats
    assert "104.0 points a round" in stats


async def test_a_name_stays_only_where_its_owner_last_sat(server, people):
    board = words(await people["friend"].run("leaderboard", mode="classic"))
    assert f"<@{people['traveller'].id}> · **792**" in board
    assert "friend (you) · **1080**" in board
    assert "Incognito" in words(
        await Person(
            server, people["keen"].user, people["abroad"].member.guild, people["abroad"].channel
        ).run("hearts status")
    )


async def test_settings_history_and_the_daily_are_whole(server, people):
    friend = people["friend"]
    assert "`J♦`" in words(await friend.run("hearts rules"))
    assert "**2nd** · 0 points" in words(await friend.run("hearts history"))
    assert "You: **−49.3**" in words(await friend.run("hearts daily"))
    assert "**−49.3**" in words(await friend.run("leaderboard", by="daily"))
