import re

from bot.demo.reading import words
from bot.engine.cards import each, label
from bot.ui.screens.lesson import STEPS
from tests.support.server import labels, play, privately
from tests.support.shown import cards_in


async def test_a_first_lobby_and_hand_say_the_aim_in_that_mode_and_offer_the_lesson(server):
    new = server.person("new")
    lobby = await new.run("hearts start", mode="plus", ai="easy")
    assert "lowest total wins.** Each heart costs its rank" in words(lobby)
    assert "step 1 of" in privately(await new.press("Learn", lobby))
    await new.press("Start", lobby)
    await server.restart()
    assert "lowest total wins" in words(await new.press("Refresh"))
    assert "Learn" in labels(new.hand)
    await play(new)
    again = await new.run("hearts start")
    await new.press("Start", again)
    assert "Learn" not in labels(again) + labels(new.hand)


async def test_the_lesson_is_finished_by_doing_only_what_it_says(server):
    reader, read = server.person("reader"), ""
    page = await reader.run("hearts learn")
    for _ in STEPS:
        read += privately(page)
        page = await reader.press(re.search(r"Press `(.+)` to", words(page))[1], page)
    assert "You stopped the moon" in words(page)
    assert re.search(r"\*\*You\*\* · \d points", words(page))
    for word in ("trick", "follow suit", "lead", "duck", "broken", "shoots the moon"):
        assert f"**{word}**" in read


async def test_the_lesson_is_finished_by_pressing_at_random_and_explains_each_wrong_press(server):
    masher, explained = server.person("masher"), set()
    page = await masher.run_in_dm("hearts learn")
    while offered := labels(page, enabled=True):
        pressed, right = server.rng.choice(offered), re.search(r"Press `(.+)` to", words(page))[1]
        page = await masher.press(pressed, page)
        if pressed != right:
            explained.add(
                re.search(rf"(Not|do not allow) the `{pressed}`[^.]*\. \w", words(page))[1]
            )
    assert explained == {"Not", "do not allow"}
    assert not server.query("SELECT * FROM identities")


async def test_replay_steps_through_any_round_with_all_hands_showing(server):
    (solo,) = await server.table_of("solo", rounds=2)
    await play(solo)
    page = await solo.press("Replay", await solo.press("Review"))
    assert labels(page, enabled=True) == ["Next", "Round after"]
    page = await solo.press("Next", await solo.press("Round after", page))
    public = (await server.game()).game.latest.public
    assert "Round 2 of 2 · trick 2 of 13" in privately(page)
    trick, gone = public.tricks[1], {card for t in public.tricks[:2] for card in t.cards}
    _, *shown = words(page).splitlines()
    for (seat, card), played, left in zip(trick.plays, shown[::2], shown[1::2], strict=False):
        assert cards_in(played) == [card]
        held = [label(one)[:-1] for one in each(public.played_by(seat)) if one not in gone]
        assert re.findall(r"\w+", left) == held
