import gc

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings

from bot.ai.compiled import cache_in, user_cache
from bot.ai.computer_player import ComputerPlayer
from bot.ai.pool import AiPool
from bot.levels import Level
from bot.store import database
from tests.support.server import Server

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A locked database is waited for in real time.
database.BUSY_SECONDS = 0.1


def pytest_collection_finish():
    """As in the bot. Otherwise the garbage collector takes a seventh of the time."""
    gc.set_threshold(20_000, 10, 30)
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def numba_cache(pytestconfig):
    """For this process and those that it starts, and not in the user's own cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(pytestconfig.cache.mkdir("compiled")))
        cache_in(user_cache())
        yield user_cache()


@pytest.fixture(scope="session")
def player(numba_cache):
    player = ComputerPlayer()
    with FileLock(numba_cache / "lock"):  # one worker compiles, and the others load what it made
        player.warm_up(Level.EXPERT)
    gc.freeze()
    return player


@pytest.fixture(scope="session")
def ai(player):
    with AiPool(rollouts=16, player=player, seed=0) as ai:
        ai.wake().result()
        yield ai


@pytest.fixture
async def server(ai, tmp_path, monkeypatch, caplog):
    """A SimCord server with the bot in it. An error in the log fails the test, unless expected."""
    async with Server(ai, tmp_path / "hearts.db", monkeypatch) as server:
        yield server
    errors = [r.getMessage() for r in caplog.get_records("call") if r.levelname == "ERROR"]
    assert bool(errors) == server.expects_errors, errors
