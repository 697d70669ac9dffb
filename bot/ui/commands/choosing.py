"""Which of someone's tables a command means."""

from bot.tables.table import Table
from bot.ui.buttons import Action, Press
from bot.ui.layout import button, notice
from bot.ui.request import Request
from bot.ui.router import TableHandler
from bot.ui.screens import table as lines
from bot.ui.screens.refusals import NoTable
from bot.ui.translation import tr


async def at_their_table(request: Request, handler: TableHandler, its_button: Action) -> None:
    """Call the handler with their table; or, if that is unclear, offer its button for each."""
    tables = await request.services.hall.of(request.user_id)
    if not tables:
        raise NoTable(tr("You are not at a table."))
    here = [table for table in tables if table.setup.place.channel_id == request.channel_id]
    if len(meant := here or tables) == 1:
        await handler(request, meant[0])
        return
    numbered = list(enumerate(meant, 1))
    await request.tell(
        notice(
            "\n".join([tr("Which table?"), *(f"{n}. {describe(table)}" for n, table in numbered)]),
            *(
                button(tr("Table {number}", number=n), Press(its_button, table.id))
                for n, table in numbered
            ),
        )
    )


def describe(table: Table) -> str:
    public, game = table.overview().round, lines.title_and_place(table.setup)
    if public:
        return tr("{game}, round {number}", game=game, number=public.number)
    return tr("{game}, in the lobby", game=game)
