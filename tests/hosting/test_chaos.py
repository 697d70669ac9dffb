from tests.support.loopback.chaos import run_chaos


async def test_games_survive_kills_faults_and_clumsy_presses(tmp_path):
    setups = [{"mode": "plus", "ai": "easy"}, {"rounds": 1, "ai": "easy", "players": 5}]
    setups.append({"mode": "plus", "ai": "easy", "where": {"has_bot": False}})
    counts = await run_chaos(tmp_path, games=4, kills=2, seed=1, setups=setups, longest_life=4)
    assert counts["games finished"] == 4
    assert counts["games that outlived a token"] >= 2
    assert counts["kills with games in play"] == 2
    assert counts["faults"] > 10
