import re
from importlib.metadata import requires

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.loopback.process import PROJECT


def applying(lines):
    wanted = (Requirement(line) for line in lines if not line.startswith("#"))
    here = (r for r in wanted if not r.marker or r.marker.evaluate({"extra": ""}))
    return {canonicalize_name(r.name) for r in here}


def test_all_that_the_bot_needs_is_pinned():
    needed, queue = set(), ["discord-hearts"]
    while queue:
        found = applying(requires(queue.pop()) or []) - needed
        needed |= found
        queue += found
    assert "aiohttp" in needed
    assert needed <= applying((PROJECT / "constraints.txt").read_text().splitlines())


def test_the_image_has_the_projects_python():
    images = re.findall(r"FROM python:([\d.]+)", (PROJECT / "Dockerfile").read_text())
    assert set(images) == {(PROJECT / ".python-version").read_text().strip()}
