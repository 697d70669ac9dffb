import os
from pathlib import Path

import pytest

from bot.config import load_settings
from bot.errors import HostError
from tests.support.loopback.process import PROJECT


@pytest.fixture
def env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in os.environ:
        if name.startswith(("DISCORD_", "HEARTS_")):
            monkeypatch.delenv(name)
    return tmp_path / ".env"


@pytest.mark.parametrize(
    "saved",
    [
        b"DISCORD_TOKEN=a.b-c\nHEARTS_PACE=2\n",
        b"\xef\xbb\xbfDISCORD_TOKEN=a.b-c\r\nHEARTS_PACE=2\r\n",
        b"export DISCORD_TOKEN='a.b-c'\nexport HEARTS_PACE=\"2\"",
        b"# x\n\n  DISCORD_TOKEN = a.b-c  # secret\nhearts_pace= 2 \nHEARTS_HEALTH_PORT=\nOTHER=1",
    ],
)
def test_a_dot_env_as_people_save_it(env_file, saved):
    env_file.write_bytes(saved)
    settings = load_settings()
    assert (settings.discord_token.get_secret_value(), settings.hearts_pace) == ("a.b-c", 2)
    assert "a.b-c" not in repr(settings)


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ("DISCORD_TOKEN=abc".encode("utf-16"), "not UTF-8"),
        (b"HEARTS_PACE=-1", "HEARTS_PACE: Input should be greater than or equal to 0"),
        (b"HEARTS_PACE=nan", "HEARTS_PACE"),
        (b"HEARTS_TURN_SECONDS=0", "HEARTS_TURN_SECONDS"),
        (b"HEARTS_HEALTH_PORT=70000", "HEARTS_HEALTH_PORT"),
        (b"DISCORD_API_URL=discord.com", "DISCORD_API_URL"),
    ],
)
def test_a_bad_dot_env_names_the_cause(env_file, saved, cause):
    env_file.write_bytes(saved)
    with pytest.raises(HostError, match=cause):
        load_settings()


def test_a_tilde_is_the_home_folder(env_file):
    env_file.write_text("HEARTS_DATABASE=~/hearts.db")
    assert load_settings().hearts_database == Path.home() / "hearts.db"


def test_the_example_file_names_every_setting_and_changes_none(env_file):
    defaults, example = load_settings(), (PROJECT / ".env.example").read_text()
    env_file.write_text(example)
    assert load_settings() == defaults
    assert all(f"{name.upper()}=" in example for name in type(defaults).model_fields)
