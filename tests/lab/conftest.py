import pytest

from bot.ai.computer_player import ComputerPlayer


@pytest.fixture(scope="session")
def player():
    return ComputerPlayer()
