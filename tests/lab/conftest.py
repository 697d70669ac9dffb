import pytest

from bot.ai.compiled import cache_in


@pytest.fixture(autouse=True, scope="session")
def compiled_code_is_kept(numba_cache):
    """For this process and those that it starts, and not in the user's own cache."""
    cache_in(numba_cache)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(numba_cache))
        yield
