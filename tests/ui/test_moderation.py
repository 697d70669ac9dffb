import re

import pytest

from bot.demo.reading import words
from tests.support.server import Person, labels, play, playable, privately


@pytest.fixture
def boss(server):
    return server.person("boss", manage_guild=True)


async def do(boss, action, **options):
    """Run it, agree to its question, and return what the channel is told."""
    question = await boss.run(f"hearts-admin {action}", **options)
    assert question.flags.ephemeral
    said = await boss.press(labels(question)[0], question)
    assert not said.flags.ephemeral
    assert words(said).startswith(f"<@{boss.id}> ")
    return words(said)


async def ranked_game(server, *people):
    await play(*await server.table_of(*people, mode="plus", ai="normal"))


async def listed(person, **options):
    return re.findall(
        r"` \d`(?: \W)? (\w+)", words(await person.run("leaderboard", mode="plus", **options))
    )


async def test_a_season_begins_afresh_and_keeps_the_old_boards(server, boss):
    old, new = server.person("old"), server.person("new")
    await ranked_game(server, old)
    stale = await boss.run("hearts-admin season")
    assert "started season 2" in await do(boss, "season")
    assert "begun already" in privately(await boss.press("Start season", stale))
    assert not await listed(boss)
    await ranked_game(server, new)
    await ranked_game(server, old)
    assert server.query("SELECT DISTINCT rating_before FROM results") == [(1000,)]
    assert await listed(boss, season=1, by="wins") == ["old"]
    assert "from 1 to 2" in privately(await boss.run("leaderboard", season=3))
    assert "Season 2" in words(await boss.forge("leaderboard:0:0:1:0:2:1", stale))


async def test_someone_excluded_may_sit_but_gets_no_result_and_is_rated_as_the_ai(server, boss):
    cheat, honest = server.person("cheat"), server.person("honest")
    await ranked_game(server, cheat)
    assert f"<@{cheat.id}>" in await do(boss, "exclude", member=cheat.member)
    assert not await listed(boss)
    await server.table_of(honest, cheat, mode="plus", ai="normal")
    await honest.leave()
    await play(cheat)
    assert server.query("SELECT rating_after FROM results WHERE table_id = 2") == [(747,)]
    await boss.run("hearts tournament")
    assert "excluded" in privately(await cheat.press("Play", server.messages(label="Play")[0]))
    await do(boss, "include", member=cheat.member)
    assert set(await listed(boss)) == {"cheat", "honest"}


async def test_an_exclusion_outlasts_forget_me_as_a_keyed_hash(server, boss):
    cheat = server.person("cheat")
    await ranked_game(server, cheat)
    await do(boss, "exclude", member=cheat.member)
    await cheat.press("Forget me", await cheat.run("hearts forget-me"))
    await server.wait(60 * 60)
    assert not server.is_stored(cheat.id.to_bytes(8))
    assert server.query("SELECT player_id FROM exclusions") == [(None,)]
    await ranked_game(server, cheat)
    assert server.query("SELECT count(*) FROM results") == [(1,)]


async def test_a_voided_game_stops_counting_and_voiding_it_again_restores_it(server, boss):
    player = server.person("player")
    for _ in range(2):
        await ranked_game(server, player)
    both = server.query("SELECT * FROM ratings")
    (number,) = re.findall(r"game (\d+)", words(server.messages(label="Rematch")[0]))
    assert f"voided game {number}" in await do(boss, "void", game=int(number))
    assert server.query("SELECT rating_before FROM results WHERE NOT voided") == [(1000,)]
    assert "· 1 game" in words(await player.run("leaderboard"))
    assert "Voided" in words(await player.run("hearts history"))
    assert "restored" in await do(boss, "void", game=int(number))
    assert server.query("SELECT * FROM ratings") == both


async def test_a_game_that_is_unknown_or_another_servers_cannot_be_voided(server, boss):
    guild = server.env.create_guild("Elsewhere")
    await ranked_game(server, Person(server, boss.user, guild, guild.create_text_channel("cards")))
    for game in (1, 99):
        assert "no result in this server" in privately(
            await boss.run("hearts-admin void", game=game)
        )


async def test_a_removed_player_gets_no_result_and_the_game_goes_on(server, boss):
    stayer, troll = await server.table_of("stayer", "troll", mode="plus")
    assert "someone else" in privately(await boss.run("hearts-admin remove", member=boss.member))
    await do(boss, "remove", member=troll.member)
    assert "costs you nothing" in troll.text
    assert "no seat" in privately(await boss.run("hearts-admin remove", member=troll.member))
    assert playable(stayer.hand)
    await play(stayer)
    assert await listed(boss) == ["stayer"]


@pytest.mark.parametrize(
    "pressed", ["season:0:0:2", "exclude:0:0:1:1", "void:1:0:1", "remove:1:0:1"]
)
async def test_the_bot_checks_the_permission_itself(server, pressed):
    (member,) = await server.table_of("member")
    refusal = await member.forge(pressed, await member.run("hearts rules"))
    assert "Manage Server" in privately(refusal)
