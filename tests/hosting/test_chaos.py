from tests.support.loopback.chaos import run_chaos


async def test_games_survive_kills_faults_and_clumsy_presses(tmp_path):
    setups = [{"mode": "plus", "ai": "easy"}, {"rounds": 1, "ai": "easy"}]
    counts = await run_chaos(tmp_path, games=4, kills=2, seed=1, setups=setups, longest_life=5)
    assert counts["games finished"] == 4
    assert counts["kills with games in play"] == 2
    assert counts["faults"] > 10
