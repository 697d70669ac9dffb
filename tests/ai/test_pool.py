import asyncio
import subprocess
import sys
import threading
from itertools import count
from types import SimpleNamespace

from bot.ai import beginner
from bot.ai.pool import AiPool
from bot.levels import Aim, Level
from tests.support.positions import on_turn, positions

A_CHOICE = next(v for r in list(positions(0))[8:] if (v := on_turn(r)).legal.bit_count() > 1)


class Spy:
    """The real player, watched, and broken at some levels."""

    def __init__(self, player, broken=(), meeting=None):
        self.player, self.broken, self.meeting, self.calls = player, broken, meeting, []

    def warm_up(self, level):
        self.player.warm_up(level)

    def choose(self, view, level, seed=None, rollouts=None, aim=Aim.WIN):
        self.calls.append((level, rollouts, aim, threading.current_thread()))
        if level in self.broken:
            raise RuntimeError("broken")
        if self.meeting:
            self.meeting.wait()
        return self.player.choose(view, level, 0, 1, aim)


async def test_a_level_that_throws_falls_to_a_simpler_one_and_is_logged(player, caplog):
    with AiPool(player=(spy := Spy(player, broken={Level.EXPERT, Level.HARD}))) as pool:
        pool.wake().result()
        assert await pool.choose(A_CHOICE, Level.EXPERT, Aim.POINTS) == beginner.choose(A_CHOICE)
    assert "The expert AI failed" in caplog.text
    assert "The hard AI failed" in caplog.text
    assert [aim for _, _, aim, _ in spy.calls] == [Aim.POINTS] * 2


async def budgets_in_a_crowd(player, cores):
    with AiPool(player=(spy := Spy(player)), cores=cores) as pool:
        pool.wake().result()
        await asyncio.gather(*(pool.choose(A_CHOICE, Level.EXPERT) for _ in range(40)))
    assert len(spy.calls) == 40
    assert threading.current_thread() not in [thread for *_, thread in spy.calls]
    return [rollouts for level, rollouts, *_ in spy.calls if level is Level.EXPERT]


async def test_a_crowd_shrinks_the_search_down_to_the_network_and_none_is_on_the_event_loop(player):
    budgets = await budgets_in_a_crowd(player, cores=1)
    assert budgets[0] > 2 * budgets[-1]
    assert len(budgets) < 30


async def test_one_search_that_stalls_does_not_stop_the_next(player, monkeypatch):
    an_hour_a_reading = SimpleNamespace(perf_counter=count(step=3600).__next__)
    monkeypatch.setattr("bot.ai.pool.time", an_hour_a_reading)
    with AiPool(player=(spy := Spy(player))) as pool:
        pool.wake().result()
        for _ in range(2):
            await pool.choose(A_CHOICE, Level.EXPERT)
    assert [level for level, *_ in spy.calls] == [Level.EXPERT] * 2


async def test_searches_run_side_by_side_on_several_cores(player, caplog):
    with AiPool(player=Spy(player, meeting=threading.Barrier(3, timeout=20)), cores=3) as pool:
        pool.wake().result()
        await asyncio.gather(*(pool.choose(A_CHOICE, Level.EXPERT) for _ in range(3)))
    assert not caplog.records


def test_the_program_exits_without_waiting_for_work_that_never_ends():
    program = """if True:
        import threading
        from bot.ai.pool import AiPool
        begun = threading.Event()
        class Stuck:
            def warm_up(self, level):
                begun.set()
                threading.Event().wait()
        with AiPool(player=Stuck()) as pool:
            pool.wake()
            begun.wait()
    """
    assert subprocess.run([sys.executable, "-c", program], timeout=60).returncode == 0
