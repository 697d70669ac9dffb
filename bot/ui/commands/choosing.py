"""Which of someone's tables a command means."""

from bot.errors import Refusal
from bot.tables.table import Table
from bot.ui.buttons import Action, Press
from bot.ui.layout import button, notice
from bot.ui.request import ButtonHandler, Request
from bot.ui.screens import table as lines


async def at_their_table(request: Request, action: Action, handler: ButtonHandler) -> None:
    """Act as if they had pressed `action` for their table, or ask which if that is unclear."""
    tables = await request.services.hall.of(request.user.discord_id)
    if not tables:
        raise Refusal("You are not at a table. `/hearts start` opens one.")
    here = [table for table in tables if table.state.setup.channel_id == request.channel_id]
    if len(meant := here or tables) == 1:
        await handler(request, Press(action, meant[0].id))
        return
    numbered = list(enumerate(meant, 1))
    await request.tell(
        notice(
            "\n".join(["Which table?", *(f"{n}. {_describe(table)}" for n, table in numbered)]),
            *(button(f"Table {n}", Press(action, table.id)) for n, table in numbered),
        )
    )


def _describe(table: Table) -> str:
    overview = table.overview()
    where = f"in <#{overview.setup.channel_id}>" if overview.setup.channel_id else "in private"
    stage = f"round {overview.round.number}" if overview.round else "in the lobby"
    return f"{lines.title(overview)} {where}, {stage}"
