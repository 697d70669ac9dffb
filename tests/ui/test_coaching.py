import io
import json
import re

import pytest

from bot.ai import coaching
from bot.demo.reading import buttons, caption, words
from bot.engine.cards import each, label
from bot.replay import replay
from tests.support.server import Person, custom_id, labels, play, playable, privately
from tests.support.shown import cards_in

DAY = 24 * 60 * 60
LOOKING_BACK = ("review", "deals", "records", "replay", "try_again")


def hinted(hand):
    return [caption(b) for b in buttons(hand) if b.emoji and b.emoji.name == "💡"]


async def test_a_hint_marks_the_hand_says_why_and_lasts_until_the_move(server):
    (solo,) = await server.table_of("solo", practice=True)
    for size in (3, 1, 1):
        assert not hinted(solo.hand)
        await solo.press("Hint")
        advice = re.search(r"💡 (?:Pass|Play) ([^.]+)\.\n(.+)", solo.text)
        assert sorted(hinted(solo.hand)) == sorted(map(label, cards_in(advice[1])))
        assert len(hinted(solo.hand)) == size
        assert re.search(r"; after .+\d|as good|alike|only legal", advice[2])
        if size == 3:
            await solo.press(hinted(solo.hand)[0])
            assert len(hinted(solo.hand)) == 2
            for card in [*hinted(solo.hand), "Pass"]:
                await solo.press(card)
        else:
            await solo.press(*hinted(solo.hand))
    assert len(solo.dms) == 1
    assert not [r for r in server.requests("POST", "/interactions/")[1:] if r.json["type"] == 4]


async def test_only_after_a_first_hint_is_the_next_worked_out_ahead(server, monkeypatch):
    explained, explain = [], coaching.explain

    def noting(player, view, aim):
        explained.append(view)
        return explain(player, view, aim, rollouts=20)

    monkeypatch.setattr(coaching, "explain", noting)
    (solo,) = await server.table_of("solo", practice=True, passing="none")
    await solo.move()
    assert not explained
    await solo.press("Hint")
    await solo.move()
    assert not hinted(solo.hand)
    assert len(server.services.hints._prepared) == 1
    for _ in range(2):
        await solo.press("Hint")
        assert hinted(solo.hand)
    assert [len(view.public.tricks) - len(explained[0].public.tricks) for view in explained] == [
        0,
        1,
    ]
    await solo.move()
    (prepared,) = server.services.hints._prepared.values()
    assert prepared[solo.id].version == (await server.game()).chair_of(solo.id).version
    await solo.stop_alone()
    assert not server.services.hints._prepared


async def test_undo_takes_back_your_last_move_and_outdates_its_buttons(server):
    (solo,) = await server.table_of("solo", practice=True)
    assert "Undo" not in labels(solo.hand, enabled=True)
    dealt = labels(solo.hand)
    await solo.move()
    before, old_card = solo.text, custom_id(solo.hand, playable(solo.hand)[0])
    await solo.forge(old_card)
    undo = custom_id(solo.hand, "Undo")
    for press in (undo, undo, old_card):
        await solo.forge(press)
        assert solo.text == before
    await server.restart()
    assert labels(await solo.press("Undo")) == dealt
    await play(solo)
    assert "Practice, not counted" in solo.text
    assert not server.query("SELECT * FROM results")


async def test_practice_with_a_friend_has_hints_but_no_undo(server):
    north, _ = await server.table_of("north", "east", practice=True)
    assert "Hint" in labels(north.hand)
    await north.move()
    assert "Undo" not in labels(north.hand)
    hand = north.hand
    assert "nothing to undo" in privately(await north.forge("undo:1:1", hand))
    assert "not your turn" in privately(await north.forge("hint:1:1", hand))


async def test_a_running_rated_game_gives_no_hint_undo_review_or_records(server):
    solo, leaver = await server.table_of("solo", "leaver", mode="classic")
    await leaver.press("Leave game", await leaver.run("hearts leave"))
    await play(solo, moves=20)
    for person in (solo, leaver):
        hand = person.hand
        for action in ("hint", "undo", *LOOKING_BACK):
            refusal = await person.forge(f"{action}:1:0:0", hand)
            assert not cards_in(privately(refusal))
            assert not refusal.attachments
            assert re.search("practice|still running|no seat", words(refusal))
    assert "Nothing yet" in words(await leaver.run("hearts history"))


async def test_a_review_answers_at_once_then_shows_the_costliest_decisions(server):
    (solo,) = await server.table_of("solo", rounds=6)
    await play(solo)
    (result,) = server.messages(label="Review")
    assert (await result.attachments[0].read()).startswith(b"\x89PNG")
    assert "those who played" in privately(await server.person("nosy").press("Review", result))

    review = await solo.press("Review", result)
    assert "Reviewing" in str(server.requests("POST", "/interactions/")[-1].json)
    opening, *mistakes = privately(review).split("### Round")
    assert float(re.search(r"gave away \*\*(\d+\.\d) points a round", opening)[1]) > 3
    assert "What cost most" in opening
    assert len(mistakes) == labels(review).count("Try again") == 3
    for mistake in mistakes:
        assert re.search(r"Better: .+\n.*After .+; after .+\d", mistake)
        assert re.search(r"Points so far|Nobody had a point|pass", mistake)

    rounds = (await server.game()).game.finished
    page = await solo.press("All hands", review)
    assert "Round 1 of 6" in privately(page)
    page = await solo.press("Next", page)
    spades = [label(card)[:-1] for card in each(rounds[1].dealt[0]) if "♠" in label(card)]
    assert "\u00a0".join(["♠", *spades]) in words(page)


@pytest.mark.parametrize("table", [{"rounds": 3}, {"mode": "plus", "players": 5}], ids=str)
async def test_try_again_sets_out_each_decision_as_it_was_for_practice(server, table):
    (solo,) = await server.table_of("solo", **table)
    await play(solo)
    game = await server.game()
    seat = game.chair_of(solo.id).seat
    for round_, index in ((game.game.finished[0], 0), (game.game.latest, 4)):
        then = [then for then, move in round_.history() if move.seat == seat][index]
        await solo.forge(f"try_again:1:0:{then.public.moment}", server.messages(label="Review")[0])
        await server.restart()
        ((table_id,),) = server.query("SELECT max(id) FROM tables")
        again = (await server.game(table_id)).game.latest
        assert (again.hands[seat], again.public.plays) == (then.hands[seat], then.public.plays)
        assert sorted(playable(solo.hand)) == sorted(map(label, each(then.view(seat).legal)))
        assert "Hint" in labels(solo.hand, enabled=True)
        # The totals come along only if they could have ended the game.
        assert again.public.scores == (then.public.scores if index else (0,) * len(then.hands))
        await play(solo)
        assert "1 round · Practice, not counted" in solo.text
    assert server.query("SELECT count(*) FROM results") == [(1,)]
    assert "no such choice" in privately(await solo.forge("try_again:1:0:999"))
    assert "those who played" in privately(
        await server.person("nosy").forge("try_again:1:0:0", server.messages(label="Review")[0])
    )


async def test_stats_show_their_owner_how_the_points_given_away_have_moved(server):
    solo = server.person("solo")
    for _ in range(2):
        await play(*await server.table_of(solo, rounds=2))
    review = words(await solo.press("Review", server.messages(label="Review")[-1]))
    latest = re.search(r"gave away \*\*(\d+\.\d)", review)[1]
    stats = words(solo.current(await solo.run("hearts stats")))
    assert f"**{latest}** a round over 1 recent game" in stats
    assert re.search(r"Before that: \d+\.\d\n`[▁-█]{2}`", stats)
    assert "given away" not in words(
        await server.person("nosy").run("hearts stats", player=solo.member)
    )


async def test_history_pages_through_games_whose_records_replay(server):
    solo = server.person("solo")
    for _ in range(6):
        await play(*await server.table_of(solo, mode="plus", passing="none"))
    history = await solo.run("hearts history")
    assert labels(history) == ["Review", "Download"] * 5 + ["Older"]
    history = await solo.press("Older", history)
    assert labels(history) == ["Review", "Download", "Newer"]
    assert "Review" in words(await solo.press("Review", history))

    (file,) = (await solo.press("Download", history)).attachments
    answers = io.StringIO()
    assert replay(io.BytesIO(await file.read()), answers)
    assert json.loads(answers.getvalue()) == {"points": list((await server.game(1)).game.totals)}


async def test_the_daily_is_the_same_for_everyone_once_and_sealed_until_midnight(server):
    early, late = server.person("early"), server.person("late")
    assert labels(await early.run("hearts daily")) == labels(await late.run_in_dm("hearts daily"))
    assert "Round 1 of 4" in early.text
    assert "🤖 hard" in early.text
    assert not server.messages()
    await play(early, late)
    deals = [[r.dealt for r in (await server.game(n)).game.finished] for n in (1, 2)]
    assert deals[0] == deals[1]

    totals = (await server.game(1)).game.totals
    score = f"{(sum(totals) - totals[2]) / 3 - totals[2]:+.1f}".replace("-", "−")
    summary = await early.press("Daily result")
    assert f"You: **{score}**" in privately(summary)
    assert re.search(r"in your seat: \*\*[+−]\d", words(summary))
    assert re.search(r"`Daily Hearts [\d-]+ [🟢🔻]{4} \S+ 🔥1`", words(summary))
    assert words(await early.run("hearts daily")) == words(summary)
    assert server.query("SELECT count(*) FROM tables") == [(2,)]
    assert not server.query("SELECT * FROM results")

    board = words(await early.run("leaderboard", by="daily"))
    assert f"early (you) · **{score}**" in board
    assert "late" not in board
    await late.run("hearts daily")
    assert "late" in words(await early.run("leaderboard", by="daily"))
    guild = server.env.create_guild("Elsewhere")
    abroad = Person(server, early.user, guild, guild.create_text_channel("cards"))
    assert "Nobody" in words(await abroad.run("leaderboard", by="daily"))

    for action in LOOKING_BACK:
        assert "still playing" in privately(await early.forge(f"{action}:1:0:0", summary))
    await server.wait(DAY + 60 * 60)
    assert "## Review" in words(await early.press("Review", summary))


async def test_a_streak_counts_days_in_a_row_and_an_unfinished_daily_ends_at_midnight(server):
    keen, first_hands = server.person("keen"), set()
    for day in (1, 2):
        first_hands.add(tuple(labels(await keen.run_in_dm("hearts daily"))))
        await play(keen)
        assert f"Streak: **{day} day" in words(await keen.run("hearts daily"))
        await server.wait(DAY)
    assert len(first_hands) == 2
    await keen.run_in_dm("hearts daily")
    assert "streak: **2 days" in words(await keen.run("hearts stats"))
    await server.wait(DAY)
    assert "abandoned" in keen.text
    assert "streak" not in words(await keen.run("hearts stats"))


async def test_leaving_the_daily_uses_up_the_try(server):
    quitter = server.person("quitter")
    await quitter.run("hearts daily")
    await quitter.press("Leave game", await quitter.run("hearts leave"))
    again = await quitter.run("hearts daily")
    assert "one try a day" in privately(again)
    assert not buttons(again)


async def test_the_daily_cannot_be_worked_out_from_the_date(server):
    first = labels(await server.person("first").run("hearts daily"))
    server.query("UPDATE deal_series SET secret = 'another'")
    assert labels(await server.person("second").run("hearts daily")) != first
