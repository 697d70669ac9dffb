from functools import cache

import pytest
from hypothesis import HealthCheck, settings

from bot.ai.mind import Mind
from bot.ai.thinker import Thinker
from bot.ui import faces
from tests.support.server import Server

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# Every test's bot uploads the same 52 pictures.
faces.card_face = cache(faces.card_face)


@pytest.fixture(scope="session")
def mind():
    return Mind()


@pytest.fixture(scope="session")
def thinker(mind):
    with Thinker(rollouts=60, mind=mind, seed=0) as thinker:
        thinker.wake().result()
        yield thinker


@pytest.fixture
async def server(thinker, tmp_path, monkeypatch, caplog):
    """A SimCord server with the bot in it. An error in the log fails the test, unless expected."""
    async with Server(thinker, tmp_path / "hearts.db", monkeypatch) as server:
        yield server
    errors = [r.getMessage() for r in caplog.get_records("call") if r.levelname == "ERROR"]
    assert bool(errors) == server.expects_errors, errors
