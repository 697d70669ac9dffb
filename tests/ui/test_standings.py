import re

from bot.club.ratings import AI_MU
from bot.demo.reading import words
from bot.engine.rules import Mode
from bot.levels import Level
from tests.support.server import labels, play, privately

DAY = 24 * 60 * 60


def add_players(server, how_many, games=5, age=0):
    """Player n has n wins in a hundred games, n points a round, n moons and a rating of 40n."""
    when, guild = server.env.now().timestamp() - age, server.guild.id
    server.query(
        """INSERT OR IGNORE INTO tables (id, opener_id, rules, level, turn_seconds, opened_at,
        holds_channel, ended_at, wake_at) VALUES (999, 1, '{}', 'easy', 1, 0, 0, 0, NULL)"""
    )
    for _ in range(how_many):
        ((n,),) = server.query("SELECT coalesce(max(id), 0) + 1 FROM players")
        server.query("INSERT INTO players VALUES (?)", n)
        server.query("INSERT INTO identities (player_id, user_id) VALUES (?, ?)", n, n)
        server.query("INSERT INTO names VALUES (?, ?, ?)", n, guild, f"p{n}")
        server.query("INSERT INTO ratings VALUES (?, 1, 'classic', ?, ?, 1, ?)", guild, n, n, games)
        server.query(
            """INSERT INTO results (table_id, player_id, guild_id, mode, finished_at, seat, place,
            ranked, rounds, points, moons) VALUES (999, ?, ?, 'classic', ?, ?, ?, 1, 10, ?, ?)""",
            *(n, guild, when, n, 1 + n % 2, 10 * n, n),
        )


def names(message):
    return re.findall(r"` ?\d+`(?: \W)? (\w+)", words(message))


async def test_empty_boards_and_history_say_how_to_get_on_them(server):
    new = server.person("new")
    for command in ("leaderboard", "hearts history"):
        assert "/hearts start" in words(await new.run(command))
    assert "/hearts daily" in words(await new.run("leaderboard", by="daily"))


async def test_each_measure_puts_its_best_first_and_provisional_players_last(server):
    add_players(server, 3)
    add_players(server, 1, games=4)
    viewer = server.person("viewer")
    by_rating = await viewer.run("leaderboard")
    assert names(by_rating) == ["p3", "p2", "p1", "p4"]
    assert "p4 · **160** · 1 game" in words(by_rating).partition("Provisional")[2]
    assert names(await viewer.run("leaderboard", by="moons")) == ["p3", "p2", "p1", "p4"]
    assert names(await viewer.run("leaderboard", by="points a round")) == ["p1", "p2", "p3", "p4"]
    by_wins = await viewer.run("leaderboard", by="wins")
    assert set(names(by_wins)[:2]) == {"p2", "p4"}
    assert re.findall(r"` (\d)`", words(by_wins)) == ["1", "1", "3", "3"]


async def test_a_period_limits_who_is_listed(server):
    for age in (DAY, 8 * DAY, 31 * DAY):
        add_players(server, 1, age=age)
    viewer = server.person("viewer")
    for period, listed in (("week", ["p1"]), ("month", ["p2", "p1"]), ("all", ["p3", "p2", "p1"])):
        assert names(await viewer.run("leaderboard", period=period)) == listed


async def test_pages_turn_and_your_own_row_is_always_shown(server):
    add_players(server, 24)
    viewer = server.person("viewer")
    server.query("UPDATE identities SET user_id = ? WHERE player_id = 2", viewer.id)
    page = await viewer.run("leaderboard")
    assert names(page) == [f"p{n}" for n in (*range(24, 14, -1),)] + ["viewer"]
    assert labels(page, enabled=True) == ["Next"]
    page = await viewer.press("Next", await viewer.press("Next", page))
    assert names(page) == ["p4", "p3", "viewer", "p1"]
    assert "`23` viewer (you)" in words(page)
    assert "Page 2 of 3" in words(await viewer.press("Previous", page))


async def test_only_ranked_games_move_ratings_points_and_moons(server):
    (solo,) = await server.table_of("solo", mode="plus", jack_of_diamonds=True)
    await play(solo)
    assert "Rating" not in solo.text
    assert not names(await solo.run("leaderboard"))
    assert not names(await solo.run("leaderboard", by="points a round"))

    await play(*await server.table_of(solo, mode="plus"))
    rating = re.search(r"Rating (\d+) \([+−]\d+\)", solo.text)[1]
    state = await server.game(2)
    points = state.game.totals[state.chair_of(solo.id).seat]
    board = words(await solo.run("leaderboard"))
    assert "Hearts Plus · by rating · all time" in board
    assert f"` 1` solo (you) · **{rating}**" in board
    assert f"**{points}.0** a round in 1 game" in words(
        await solo.run("leaderboard", by="points a round")
    )
    assert "**0 moons** in 1 game" in words(await solo.run("leaderboard", by="moons"))
    assert not names(await solo.run("leaderboard", mode="classic"))

    stats = await solo.run("hearts stats")
    assert f"Rating **{rating}** (provisional)" in privately(stats)
    assert "in 2 games" in words(stats)
    assert (await stats.attachments[0].read()).startswith(b"\x89PNG")


async def test_another_players_stats_show_only_this_server(server):
    solo = server.person("solo")
    await solo.run_in_dm("hearts start", mode="plus")
    await play(solo)
    stats = await server.person("curious").run("hearts stats", player=solo.member)
    assert "## solo\nNo counted games" in words(stats)


async def test_options_that_contradict_each_other_are_named(server):
    refusal = await server.person("viewer").run("leaderboard", by="daily", period="week")
    assert "`period`" in privately(refusal)


async def test_rebuilt_ratings_agree_with_those_kept_game_by_game(server):
    north, east, south = (server.person(name) for name in ("north", "east", "south"))
    for people, level in (((north, east), "easy"), ((east,), "hard"), ((south, north), "normal")):
        await play(*await server.table_of(*people, mode="plus", ai=level))
    await server.table_of(north, east, mode="plus")
    await north.press("Leave game", await north.run("hearts leave"))
    await play(east)
    await south.press("Forget me", await south.run("hearts forget-me"))

    kept = server.query("SELECT * FROM ratings"), server.query("SELECT * FROM results")
    assert len(kept[0]) == 3
    server.query("UPDATE ratings SET mu = 0")
    server.query("UPDATE results SET rating_after = 0")
    await server.rebuild_ratings()
    assert (server.query("SELECT * FROM ratings"), server.query("SELECT * FROM results")) == kept


async def test_forget_me_leaves_no_trace_in_the_database_files(server):
    private, other = await server.table_of("Zebulon_private", "other", mode="plus")
    await play(private, other)
    await server.table_of(private, other, mode="plus")
    await private.press("Keep my data", await private.run("hearts forget-me"))
    assert "Zebulon" in words(await other.run("leaderboard"))

    await private.press("Forget me", await private.run("hearts forget-me"))
    assert names(await other.run("leaderboard")) == ["other"]
    assert "A former player" in other.text
    assert "Nothing yet" in words(await private.run("hearts history"))
    await server.wait(60 * 60)
    for trace in (b"Zebulon", private.id.to_bytes(8), private.user.dm_channel.id.to_bytes(8)):
        assert not server.is_stored(trace)
    await server.restart()
    await play(other)
    assert len(server.messages(label="Rematch")) == 2


async def test_settings_need_manage_server(server):
    assert "Manage Server" in privately(
        await server.person("member").run("hearts settings", ai="easy")
    )
    assert "server" in words(
        await server.person("boss", manage_guild=True).run_in_dm("hearts settings")
    )
    assert not server.query("SELECT * FROM servers")


async def test_settings_become_the_defaults_and_decide_what_is_ranked(server):
    boss = server.person("boss", manage_guild=True)
    await boss.run("hearts settings", jack_of_diamonds=True, target=50, clock=30, ai="hard")
    shown = privately(await boss.run("hearts settings", mode="plus", rounds=3))
    assert "Mode: **classic**" in shown
    assert "### Hearts Plus\n- The game ends after 3 rounds" in shown
    assert "`J♦`" in words(await boss.run("hearts rules"))

    for options, expected in (
        ({}, "Ranked · to 50"),
        ({"mode": "plus"}, "Ranked · 3 rounds"),
        ({"jack_of_diamonds": False}, "Unranked"),
    ):
        lobby = await boss.run("hearts start", **options)
        assert expected in words(lobby)
        assert "🤖 hard" in words(lobby)
        await boss.press("Cancel", lobby)
    assert (await server.game()).setup.clock.turn_seconds == 30

    assert "Mode: **plus**" in words(await boss.run("hearts settings", mode="plus"))
    assert "heart costs its rank" in words(await boss.run("hearts rules"))
    assert words(await boss.run("hearts settings", reset=True)).count("Standard rules") == 2


async def test_a_game_is_rated_against_the_ai_of_its_own_mode(server):
    await play(*await server.table_of("solo", mode="plus", ai="hard"))
    assert server.query("SELECT ai_mu FROM tables") == [(AI_MU[Mode.PLUS][Level.HARD],)]
