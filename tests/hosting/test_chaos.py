from tests.support.loopback.chaos import run_chaos
from tests.support.loopback.tournament import run_tournament


async def test_games_survive_kills_faults_and_clumsy_presses(tmp_path):
    setups = [{"mode": "plus", "ai": "easy"}, {"rounds": 1, "ai": "easy", "players": 5}]
    setups.append({"mode": "plus", "ai": "easy", "where": {"has_bot": False}})
    broken, counts = await run_chaos(tmp_path, 4, kills=2, seed=1, setups=setups, longest_life=4)
    assert not broken
    assert counts["games finished"] == 4
    assert counts["games that outlived a token"] >= 2
    assert counts["kills with games in play"] == 2
    assert counts["faults"] > 10


async def test_a_tournament_survives_kills_and_faults(tmp_path):
    counts = await run_tournament(tmp_path, players=8, kills=1, rounds=1)
    assert counts["kills"] >= 3
