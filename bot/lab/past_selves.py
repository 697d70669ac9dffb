"""The learner as it was earlier on. Without such opponents it learns to meet only its equals."""

from copy import deepcopy
from pathlib import Path

from bot.lab.model import Model, Player

STEPS_WHEN_KEPT = (8, 16, 32, 64, 128)
"""All early, as later selves play too much alike. They range from a beginner to a good player."""


class PastSelves:
    """Every weights file in the folder plays, including those copied from another run."""

    def __init__(self, folder: Path, learner: Model) -> None:
        self._folder, self._learner = folder, learner
        self.players = [self._read(file) for file in sorted(folder.glob("*.npz"))]

    def keep_if_due(self, steps: int) -> None:
        if len(self.players) < sum(steps >= due for due in STEPS_WHEN_KEPT):
            file = self._folder / f"{steps}.npz"
            self._learner.export(file)
            self.players.append(self._read(file))

    def _read(self, file: Path) -> Player:
        model = deepcopy(self._learner)
        model.start_from(file)
        return model.player
