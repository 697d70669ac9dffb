"""Whatever the admins do, and whenever the bot is killed, the ratings follow from the results."""

import asyncio
from collections import defaultdict
from random import Random

import pytest

from bot.assembly import opened_store
from bot.club.moderation import Moderation
from bot.club.ratings import AI_MU, AI_SIGMA, Opponent, after_placing
from bot.club.scorekeeper import keep_score
from bot.domain.outcome import Ending, Outcome, Result
from bot.domain.people import Person
from bot.domain.setup import Place, Setup, Stakes
from bot.domain.standings import Rating
from bot.levels import Level
from bot.store.tables import save_outcome
from tests.support.positions import PLUS

SERVER = 1
SETUP = Setup(PLUS, Level.HARD, Stakes.RANKED, Place(SERVER))
AI = Rating(AI_MU[PLUS.mode][Level.HARD], AI_SIGMA)


async def play(store, seated, places):
    table_id = await store.tables.create(SETUP, next(filter(None, seated)), 0, 0)
    ids = tuple(player and player.id for player in seated)
    results = tuple(Result(id_, s, places[s], False, 1, 0, 0) for s, id_ in enumerate(ids) if id_)
    outcome = Outcome(table_id, SETUP, 0, Ending.FINISHED, 1, places, places, ids, False, results)
    async with store.transaction() as transaction:
        await save_outcome(transaction, outcome)
        await keep_score(transaction, outcome)
    return table_id


def worked_out_afresh(games):
    rated = defaultdict(dict)
    for season, ids, places in games:
        before = [rated[season].get(id_, Rating()) if id_ else AI for id_ in ids]
        for seat, id_ in enumerate(ids):
            others = [Opponent(before[s], places[s]) for s in range(4) if s != seat]
            if id_:
                rated[season][id_] = after_placing(before[seat], places[seat], others)
    return {(season, id_): r.mu for season in rated for id_, r in rated[season].items()}


@pytest.mark.parametrize("seed", range(4))
async def test_after_any_voids_exclusions_and_seasons_the_ratings_are_as_if_fresh(tmp_path, seed):
    rng, season, excluded, voided, games = Random(seed), 1, set(), set(), {}
    async with opened_store(tmp_path / "hearts.db") as store:
        await store.tables._database.write("PRAGMA synchronous = OFF")
        players = [await store.players.remember(Person(n, "name", SERVER)) for n in range(1, 7)]
        club = Moderation(store)
        for _ in range(150):
            dice, someone = rng.random(), rng.choice(players)
            if dice < 0.01:
                season += await club.begin_season(SERVER, season + 1, 0)
            elif dice < 0.06:
                excluded ^= {someone}
                await club.set_excluded(SERVER, someone.user_id, is_excluded=someone in excluded)
            elif dice < 0.25 and (
                game := await club.counted_game(SERVER, rng.randint(1, len(games) + 1))
            ):
                voided ^= {game.table_id}
                await club.set_voided(game, is_voided=game.table_id in voided)
            elif dice < 0.3:
                await club.close()
                (club := Moderation(store)).resume()
            else:
                seated, places = (
                    rng.sample([*players, None, None, None], 4),
                    PLUS.places(rng.choices(range(5), k=4)),
                )
                counted = [p.id if p and p not in excluded else None for p in seated]
                games[await play(store, seated, places)] = season, counted, places
        while await store.moderation.next_stale():  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        await club.close()
        rows = await store.tables._database.read("SELECT season, player_id, mu FROM ratings")
    assert voided
    expected = worked_out_afresh(game for table_id, game in games.items() if table_id not in voided)
    assert {(season, id_): mu for season, id_, mu in rows} == pytest.approx(expected)
