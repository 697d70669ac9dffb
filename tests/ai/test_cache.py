import os
import shutil
import subprocess
import sys
from pathlib import Path

import bot
from bot.ai.compiled import cache_in

POINTS_FOR_THE_QUEEN = """if True:
    from pathlib import Path
    import numpy
    from bot.ai import compiled, simulator
    from bot.engine.rules import Direction, Rules
    compiled.cache_in(Path("cache"))
    worlds = simulator.blank_worlds(Rules(), Direction.HOLD, None)
    worlds["taken"][0, 0] = 1 << 36
    simulator.write_points(worlds, points := numpy.zeros((1, 6)))
    print(points[0, 0])
"""


def test_cached_code_is_used_again_but_does_not_outlive_a_change_to_the_rules(tmp_path):
    shutil.copytree(
        Path(bot.__file__).parent, tmp_path / "bot", ignore=shutil.ignore_patterns("*.npz")
    )

    def run():
        env = os.environ | {"NUMBA_DEBUG_CACHE": "1"}
        command = [sys.executable, "-c", POINTS_FOR_THE_QUEEN]
        said = subprocess.check_output(command, cwd=tmp_path, env=env, text=True)
        return said.split()[-1], "data loaded" in said

    assert [run(), run()] == [("13.0", False), ("13.0", True)]
    rules = tmp_path / "bot/engine/play.py"
    rules.write_text(rules.read_text().replace("points += ", "points += 2 * "))
    assert run() == ("26.0", False)


def test_a_cache_folder_that_cannot_be_made_is_only_a_warning(tmp_path, caplog):
    (tmp_path / "a file").touch()
    cache_in(tmp_path / "a file")
    assert "compiles at each start" in caplog.text
