import pytest

from bot.ai.compiled import cache_in


@pytest.fixture(autouse=True, scope="session")
def compiled_code_is_kept(pytestconfig):
    """For this process and those that it starts, and not in the user's own cache."""
    caches = pytestconfig.cache.mkdir("numba")
    cache_in(caches)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(caches))
        yield
