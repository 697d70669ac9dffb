import re

from bot.demo.reading import words
from tests.support.server import Person, labels, play, playable, privately

MINUTE, HOUR = 60, 60 * 60


async def tournament(server, **options):
    opener = server.person("opener")
    await opener.run("hearts tournament", **{"rounds": 1, "hours": 2} | options)
    return opener


def board(server):
    (message,) = server.messages(label="Play")
    return message


async def enter(server, name):
    person = server.person(name)
    await person.press("Play", board(server))
    return person


async def play_first_cards(person):
    while choices := playable(person.hand):
        for card in choices[: 3 if "Pass" in labels(person.hand) else 1]:
            await person.press(card)
        if "Pass" in labels(person.hand, enabled=True):
            await person.press("Pass")


async def test_a_tournament_from_its_board_to_its_result_and_reviews(server):
    await tournament(server, rounds=2, mode="plus")
    assert "Hearts Plus · 2 rounds" in words(board(server))
    assert "Join" in labels(await server.person("casual").run("hearts start"))
    people = twin, other_twin, odd = [await enter(server, name) for name in ("twin", "same", "odd")]
    assert labels(twin.hand) == labels(odd.hand)
    for person in (twin, other_twin):
        await play_first_cards(person)
    assert "2 finished" in words(board(server))
    await play(odd)
    scores = [await person.press("Your score") for person in people]
    margins = [re.search(r"You: \*\*(\S+)\*\*", privately(score))[1] for score in scores]
    assert margins[0] == margins[1]
    assert f"odd · **{margins[2]}**" in words(board(server))
    assert words(await twin.press("Play", board(server))) == words(scores[0])
    for action in ("review", "deals", "records", "others", "replay"):
        assert "still playing" in privately(await twin.forge(f"{action}:2:0", scores[0]))

    await server.wait(HOUR)
    await server.restart()
    await server.wait(HOUR + MINUTE)
    await server.restart()
    (result,) = server.messages(label="Your score")
    assert "3 finished" in words(result)
    assert len(re.findall(r"Best: .+\n-# Worst: .+", words(result))) == 2
    assert "closed" in privately(await server.person("late").press("Your score", result))

    others = await twin.press("Others", await twin.press("Review", scores[0]))
    choices = re.findall(r"you (`.+?`)\n-# Others: (.+)", privately(others))
    assert len(choices) > 3
    assert all(f"1\u00a0×\u00a0{own}" in theirs or "2" in theirs for own, theirs in choices)
    assert choices[0][1].count("×") == 2
    assert "Round 2" in words(await twin.press("Next", others))


async def test_a_try_that_has_begun_gets_half_an_hour_and_the_result_waits_for_it(server):
    await tournament(server)
    await server.wait(2 * HOUR - MINUTE)
    late = await enter(server, "late")
    await server.wait(20 * MINUTE)
    assert "Closed" in words(board(server))
    assert "closed" in privately(await server.person("later").press("Play", board(server)))
    await play(late)
    assert "1 finished" in words(server.messages(label="Your score")[0])


async def test_its_opener_can_end_it_only_until_someone_else_has_begun(server):
    opener = await tournament(server)
    question = await opener.press("End", board(server))
    await enter(server, "other")
    assert "Manage Messages" in privately(await opener.press("End now", question))
    assert "Manage Messages" in privately(await server.person("anyone").press("End", board(server)))


async def test_a_moderator_ends_it_early_and_tries_get_half_an_hour(server):
    await tournament(server, hours=300)
    done, idle = await enter(server, "done"), await enter(server, "idle")
    await play(done)
    moderator = server.person("moderator", manage_messages=True)
    said = await moderator.press("End now", await moderator.press("End", board(server)))
    assert words(said) == f"<@{moderator.id}> ended tournament 1."
    await server.wait(29 * MINUTE)
    assert playable(idle.hand)
    score = await done.press("Your score")
    assert "still playing" in privately(await done.press("Review", score))
    await server.wait(2 * MINUTE)
    assert "1 finished" in words(server.messages(label="Your score")[0])
    assert "## Review" in words(await done.press("Review", score))


async def test_a_sixth_open_tournament_is_refused(server):
    opener = await tournament(server, hours=1)
    for _ in range(4):
        await opener.run("hearts tournament")
    assert "5 tournaments open" in privately(await opener.run("hearts tournament"))
    await server.wait(HOUR + MINUTE)
    assert "Nobody finished" in words(server.messages(label="Your score")[0])
    assert "Play" in labels(await opener.run("hearts tournament"))


async def test_a_tournament_belongs_to_its_server(server):
    opener = await tournament(server)
    guild = server.env.create_guild("Elsewhere")
    abroad = Person(server, opener.user, guild, guild.create_text_channel("cards"))
    refusal = await abroad.forge("enter:0:0:1", await abroad.run("hearts rules"))
    assert "no such tournament" in privately(refusal)
    assert "Add me to a server" in words(await opener.run_in_dm("hearts tournament"))


async def test_the_daily_board_turns_to_earlier_days(server):
    keen = server.person("keen")
    await keen.run("hearts daily")
    await play(keen)
    await server.wait(24 * HOUR)
    today = await keen.run("leaderboard", by="daily")
    assert "Nobody" in words(today)
    assert labels(today, enabled=True) == ["Day before"]
    assert re.search(r"daily of 2026-01-01.*\n.*keen", words(await keen.press("Day before", today)))


async def test_no_try_begins_while_a_kill_could_still_keep_it_off_the_board(server):
    await tournament(server)
    server.query(
        """CREATE TRIGGER too_soon BEFORE INSERT ON tables WHEN NOT EXISTS (SELECT * FROM entries)
        BEGIN SELECT RAISE(ABORT, 'a kill now would lose the entry'); END"""
    )
    assert playable((await enter(server, "keen")).hand)
