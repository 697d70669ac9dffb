import pytest

from bot.ai.computer_player import ComputerPlayer


@pytest.fixture(scope="session")
def player(numba_cache):
    return ComputerPlayer(cache=numba_cache)


@pytest.fixture(scope="session")
def numba_cache(pytestconfig):
    return pytestconfig.cache.mkdir("numba")
