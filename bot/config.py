"""The host's settings, from the environment or a `.env` file."""

from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, Field, HttpUrl, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.errors import HostError


def _from_home(path: Path) -> Path:
    try:
        return path.expanduser()
    except RuntimeError:
        raise ValueError("there is no such home folder") from None


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        allow_inf_nan=False,
    )

    discord_token: SecretStr | None = None
    discord_api_url: HttpUrl | None = None
    hearts_database: Annotated[Path, AfterValidator(_from_home)] = Path("data/hearts.db")
    hearts_pace: Annotated[float, Field(ge=0, le=60)] = 0.8
    hearts_turn_seconds: Annotated[float, Field(gt=0, le=86_400)] = 90
    hearts_health_port: Annotated[int, Field(ge=1, le=65_535)] | None = None


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        faults = (f"{str(fault['loc'][0]).upper()}: {fault['msg']}" for fault in error.errors())
        raise HostError(f"Bad setting. {'; '.join(faults)}.") from None
    except UnicodeDecodeError:
        raise HostError("Cannot read .env: it is not UTF-8 text. Save it as UTF-8.") from None
    except OSError as error:
        raise HostError(f"Cannot read .env: {error.strerror}.") from None
