"""Each server's defaults."""

from dataclasses import dataclass

from bot.domain.setup import ServerDefaults
from bot.engine.rules import STANDARD, Mode
from bot.levels import Level
from bot.records import read_rules, write_rules
from bot.store.database import Database


@dataclass(frozen=True)
class Servers:
    _database: Database

    async def defaults(self, guild_id: int | None) -> ServerDefaults:
        rows = await self._database.read(
            """SELECT servers.mode, level, turn_seconds, language, rules
            FROM servers JOIN server_rules USING (guild_id) WHERE guild_id = ?""",
            (guild_id,),
        )
        if not rows:
            return ServerDefaults()
        mode, level, turn_seconds, language, _ = rows[0]
        by_mode = {rules.mode: rules for rules in (read_rules(row["rules"]) for row in rows)}
        return ServerDefaults(Mode(mode), Level(level), turn_seconds, STANDARD | by_mode, language)

    async def save(self, guild_id: int, defaults: ServerDefaults) -> None:
        async with self._database.transaction() as transaction:
            await transaction.execute(
                "REPLACE INTO servers VALUES (?, ?, ?, ?, ?)",
                (guild_id, defaults.mode, defaults.level, defaults.turn_seconds, defaults.language),
            )
            await transaction.executemany(
                "REPLACE INTO server_rules VALUES (?, ?, ?)",
                [(guild_id, mode, write_rules(rules)) for mode, rules in defaults.rules.items()],
            )
