import io

import pytest
from rich.console import Console

from bot.demo.terminal import Terminal


@pytest.fixture
def screen():
    return Console(file=io.StringIO(), width=72)


async def test_the_unattended_demo_plays_a_game_and_shows_the_leaderboard(server, screen, tmp_path):
    await Terminal(server.env, screen, tmp_path).play_unattended()
    assert "Guest (you)" in screen.file.getvalue().rpartition("Leaderboard")[2]
    assert (await server.game()).game.is_over
    assert (tmp_path / "totals.png").exists()


async def test_the_demo_at_the_keyboard(server, screen, tmp_path, monkeypatch):
    terminal = Terminal(server.env, screen, tmp_path)

    def typing():
        yield from ("/hearts strat", "/hearts start rounds:99", "huh", "help")
        yield from ("/Hearts start mode: plus practice:True", "options", "start", "pass", "hint")
        cards = screen.file.getvalue().rpartition("Pick a card")[2].split("[")[1:4]
        yield " ".join(card.partition("]")[0].lower() for card in cards) + " pass"
        yield from ("undo", "/leaderboard by:points a round")
        yield from ("/hearts-admin exclude member:me", "exclude")
        yield from ("/hearts preferences language:pt-br", "quit")

    lines = typing()
    monkeypatch.setattr("builtins.input", lambda: next(lines))
    await terminal.converse()
    shown = screen.file.getvalue()
    for expected in (
        "≤ 40",
        "no huh button",
        "opens a form",
        "cannot be pressed",
        "💡 Pass",
        "You received",
        "by points",
        "@Guest took @Guest off",
        "Preferências",
    ):
        assert expected in shown
    assert (await server.game()).game.latest.public.is_passing
