import sqlite3
from contextlib import closing

from bot.demo.reading import words
from tests.support.server import Person, play

HOUR = 60 * 60


def abroad(server, person, nickname):
    guild = server.env.create_guild("Elsewhere")
    return Person(server, person.user, guild, guild.create_text_channel("cards"), nick=nickname)


async def test_a_nickname_stays_in_its_server(server):
    here, friend = await server.table_of("traveller", "friend", mode="plus", rounds=2)
    there = abroad(server, here, "Incognito")
    assert "Incognito" in words(await there.run("hearts start"))
    await server.restart()
    await play(here, friend)
    assert "traveller" in friend.text
    assert "traveller" in words(await friend.run("leaderboard", by="wins"))


async def test_a_name_follows_a_rename_at_the_next_command_there(server):
    renamed, friend = await server.table_of("before", "friend", mode="plus")
    await play(renamed, friend)
    await server.table_of(renamed, friend)
    renamed.rename("After")
    await renamed.run("hearts rules")
    assert "After" in friend.text
    assert "After" in words(await friend.run("leaderboard", by="wins", mode="plus"))


async def test_someone_who_never_sat_down_is_not_stored(server):
    curious = server.person("Zebulon")
    for command in ("hearts rules", "hearts stats", "hearts history", "leaderboard"):
        await curious.run(command)
    assert not server.is_stored(b"Zebulon")
    assert not server.is_stored(curious.id.to_bytes(8))


async def test_forget_me_during_a_backup_leaves_no_trace_within_the_hour(server):
    (private,) = await server.table_of("Zebulon", mode="plus")
    with closing(sqlite3.connect(server.database)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM tables").fetchall()
        await private.press("Forget me", await private.run("hearts forget-me"))
        assert server.is_stored(b"Zebulon")
    await server.wait(HOUR)
    assert not server.is_stored(b"Zebulon")
    assert not server.is_stored(private.id.to_bytes(8))
