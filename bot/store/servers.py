"""Each server's defaults."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.engine.rules import STANDARD, Mode, Rules
from bot.levels import Level
from bot.records import read_rules, write_rules
from bot.store.database import Database


@dataclass(frozen=True)
class ServerDefaults:
    mode: Mode = Mode.CLASSIC
    level: Level = Level.NORMAL
    turn_seconds: float | None = None
    """None follows the host's setting."""
    rules: Mapping[Mode, Rules] = field(default_factory=STANDARD.copy)


@dataclass(frozen=True)
class Servers:
    database: Database

    async def defaults(self, guild_id: int | None) -> ServerDefaults:
        rows = await self.database.read("SELECT * FROM servers WHERE guild_id = ?", (guild_id,))
        if not rows:
            return ServerDefaults()
        (row,) = rows
        rules = {mode: read_rules(row[f"{mode}_rules"]) for mode in Mode}
        return ServerDefaults(Mode(row["mode"]), Level(row["level"]), row["turn_seconds"], rules)

    async def save(self, guild_id: int, defaults: ServerDefaults) -> None:
        rules = [write_rules(defaults.rules[mode]) for mode in Mode]
        await self.database.write(
            "REPLACE INTO servers VALUES (?, ?, ?, ?, ?, ?)",
            (guild_id, defaults.mode, defaults.level, defaults.turn_seconds, *rules),
        )
