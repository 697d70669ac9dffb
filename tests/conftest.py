import pytest
from hypothesis import HealthCheck, settings

from bot.ai.computer_player import ComputerPlayer
from bot.ai.pool import AiPool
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


@pytest.fixture(scope="session")
def numba_cache(pytestconfig):
    return pytestconfig.cache.mkdir("numba")


@pytest.fixture(scope="session")
def player(numba_cache):
    return ComputerPlayer(cache=numba_cache)


@pytest.fixture(scope="session")
def ai(player):
    with AiPool(rollouts=30, player=player, seed=0) as ai:
        ai.wake().result()
        yield ai


@pytest.fixture
async def server(ai, tmp_path, monkeypatch, caplog):
    """A SimCord server with the bot in it. An error in the log fails the test, unless expected."""
    async with Server(ai, tmp_path / "hearts.db", monkeypatch) as server:
        yield server
    errors = [r.getMessage() for r in caplog.get_records("call") if r.levelname == "ERROR"]
    assert bool(errors) == server.expects_errors, errors
