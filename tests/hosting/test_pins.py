from contextlib import suppress
from importlib.metadata import PackageNotFoundError, requires

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.loopback.process import PROJECT


def applying(lines, python):
    setting = {"python_version": python, "python_full_version": f"{python}.0", "extra": ""}
    wanted = (Requirement(line) for line in lines if not line.startswith("#"))
    return {canonicalize_name(r.name) for r in wanted if not r.marker or r.marker.evaluate(setting)}


@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13", "3.14"])
def test_all_that_the_bot_needs_is_pinned(python):
    needed, queue = set(), ["discord-hearts"]
    while queue:
        with suppress(PackageNotFoundError):  # it is only for another Python
            found = applying(requires(queue.pop()) or [], python) - needed
            needed |= found
            queue += found
    assert "aiohttp" in needed
    assert needed <= applying((PROJECT / "constraints.txt").read_text().splitlines(), python)
