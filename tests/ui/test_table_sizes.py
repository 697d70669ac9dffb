import io
import json
import re
from functools import partial

import pytest

from bot.ai import coaching
from bot.demo.reading import words
from bot.replay import replay
from tests.support.positions import TABLES
from tests.support.server import labels, play, playable, privately
from tests.support.shown import cards_in
from tests.ui.test_whole_games import check_result

OTHER_TABLES = [table for table in TABLES if table != {"players": 4}]
NAMES = ["ann", "bob", "cy", "di", "ed", "flo"]


@pytest.mark.parametrize("is_full", [False, True])
@pytest.mark.parametrize("mode", ["classic", "plus"])
@pytest.mark.parametrize("table", OTHER_TABLES, ids=str)
async def test_a_whole_game(server, table, mode, is_full):
    names = NAMES[: table.get("players", 4) if is_full else 1]
    rounds = 1 if is_full else table.get("players", 2)
    people = await server.table_of(*names, mode=mode, ai="hard", rounds=rounds, **table)
    rules = (await server.game()).setup.rules
    assert len(playable(people[0].hand)) == rules.hand_size
    await play(*people)
    await check_result(server, people)
    assert "Unranked" in people[0].text


@pytest.mark.parametrize("table", OTHER_TABLES, ids=str)
async def test_hints_reviews_and_records(server, table, monkeypatch):
    monkeypatch.setattr(coaching, "explain", partial(coaching.explain, rollouts=20))
    (solo,) = await server.table_of("solo", practice=True, ai="expert", **table)
    hand = solo.hand
    for size in (3, 1):
        await solo.press("Hint", solo.current(hand))
        advice = re.search(r"💡 (?:Pass|Play) [^.]+", words(solo.current(hand)))[0]
        assert len(cards_in(advice)) == size
        await solo.move(solo.current(hand))
    while await solo.move(solo.current(hand)):
        pass
    review = await solo.press("Review", solo.current(hand))
    totals = list((await server.game()).game.totals)
    assert len(re.findall(r" points?\n", privately(await solo.press("All hands", review)))) == len(
        totals
    )
    (file,) = (await solo.press("Download", review)).attachments
    answers = io.StringIO()
    assert replay(io.BytesIO(await file.read()), answers)
    assert json.loads(answers.getvalue()) == {"points": totals}


async def test_another_size_is_ranked_where_it_is_the_servers_default(server):
    boss = server.person("boss", manage_guild=True)
    assert "5 seats" in privately(await boss.run("hearts settings", mode="plus", players=5))
    await server.table_of(boss, mode="plus", ai="normal")
    assert "`3♣` **leads**" in privately(await boss.run("hearts rules"))
    await boss.stop_alone()
    assert server.query("SELECT place, rating_after < 747 FROM results") == [(5, 1)]


async def test_teams_need_four_players_and_cannot_be_a_default(server):
    refusal = await server.person("opener").run("hearts start", teams=True, players=5)
    assert re.search("teams.*(four|4)", privately(refusal))
    assert not server.query("SELECT * FROM tables")
    (registration,) = server.requests("PUT", "/commands")
    (settings,) = [sub for sub in registration.json[0]["options"] if sub["name"] == "settings"]
    assert {option["name"] for option in settings["options"]} & {"teams", "players"} == {"players"}


async def test_the_first_to_join_is_the_openers_partner_until_they_switch(server):
    opener, first, second = (server.person(name) for name in NAMES[:3])
    lobby = await opener.run("hearts start", teams=True, ai="easy")
    assert "bob" in words(await first.press("Join", lobby)).partition("against")[0]
    assert "cy" in words(await second.press("Join", lobby)).partition("against")[2]
    assert "full" in privately(await second.press("Switch team", lobby))
    assert "bob" in words(await first.press("Switch team", lobby)).partition("against")[2]
    await server.restart()
    await opener.press("Start", lobby)
    assert "cy 🤝" in first.text
    assert "🤖 🤝" in opener.text


async def test_partners_share_a_place_but_a_forfeit_gets_no_win(server):
    people = await server.table_of(*NAMES[:4], teams=True, mode="plus")
    for leaver in people[::2]:
        await leaver.leave()
    await play(*people)
    places = dict(server.query("SELECT name, place FROM results JOIN names USING (player_id)"))
    assert (places["ann"], places["cy"]) == (2, 2)
    assert {places["bob"], places["di"]} in ({1, 2}, {1})
    assert "Rematch" in labels(people[1].hand)
    assert not server.query("SELECT * FROM ratings")
