"""`/hearts-admin`. Each action asks first, and then tells the channel who did what."""

import discord
from discord import ButtonStyle, app_commands

from bot.domain.standings import CountedGame
from bot.tables.table import Table
from bot.ui.buttons import ANY_NUMBER, Action, Press
from bot.ui.command_words import localized
from bot.ui.handling import handled
from bot.ui.layout import button, notice
from bot.ui.request import Request
from bot.ui.router import COMMANDS, on_press, on_table_press
from bot.ui.screens.refusals import Declined
from bot.ui.screens.rules import MODES
from bot.ui.translation import later, listed, tr
from bot.ui.words import moment, name_or_mention

admin = app_commands.Group(
    name="hearts-admin",
    description=localized("Seasons and moderation"),
    default_permissions=discord.Permissions(manage_guild=True),
    allowed_contexts=app_commands.AppCommandContext(guild=True),
    allowed_installs=app_commands.AppInstallationType(guild=True),
)
COMMANDS.append(admin)


@admin.command(description=localized("Start a new season: boards and ratings begin afresh"))
@handled
async def season(request: Request) -> None:
    running = await request.services.moderation.season(_server(request))
    question = tr(
        "**Start season {next}?**\nBoards and ratings begin afresh, and that cannot be undone."
        " `/leaderboard season:{running}` will show the old ones.",
        next=running + 1,
        running=running,
    )
    await _ask(request, question, tr("Start season"), Press(Action.SEASON, numbers=(running + 1,)))


@on_press(Action.SEASON)
async def begin_season(request: Request) -> None:
    services, guild_id, (number,) = (
        request.services,
        _server(request),
        request.press.below(ANY_NUMBER),
    )
    if not await services.moderation.begin_season(guild_id, number, services.hall.now()):
        raise Declined(
            tr(
                "Season {number} has begun already. `/hearts-admin season` starts the next.",
                number=number,
            )
        )
    await request.announce(
        later("{admin} started season {number}.", admin=request.mention, number=number)
    )


@admin.command(
    description=localized("Take someone off this server's boards and out of its tournaments")
)
@app_commands.describe(member=localized("They may still sit at a table, but get no result"))
@handled
async def exclude(request: Request, member: discord.User) -> None:
    if await request.services.moderation.is_excluded(_server(request), member.id):
        raise Declined(tr("They are excluded already. `/hearts-admin include` undoes that."))
    question = tr(
        "**Exclude {name}?**\nThey leave this server's boards and tournaments. They may still sit"
        " at a table, but get no result. `/hearts-admin include` undoes it.",
        name=member.mention,
    )
    await _ask(request, question, tr("Exclude"), Press(Action.EXCLUDE, numbers=(member.id, 1)))


@admin.command(description=localized("Undo an exclusion"))
@app_commands.describe(member=localized("Their earlier results come back"))
@handled
async def include(request: Request, member: discord.User) -> None:
    if not await request.services.moderation.is_excluded(_server(request), member.id):
        raise Declined(tr("They are not excluded, so there is nothing to undo."))
    question = tr(
        "**Include {name} again?**\nTheir earlier results go back on the boards.",
        name=member.mention,
    )
    await _ask(request, question, tr("Include"), Press(Action.EXCLUDE, numbers=(member.id, 0)))


@on_press(Action.EXCLUDE)
async def set_excluded(request: Request) -> None:
    guild_id, (user_id, is_excluded) = _server(request), request.press.below(ANY_NUMBER, 2)
    await request.services.moderation.set_excluded(guild_id, user_id, is_excluded=bool(is_excluded))
    await request.services.tournaments.standings_changed(guild_id)
    who = {"admin": request.mention, "name": f"<@{user_id}>"}
    await request.announce(
        later("{admin} took {name} off this server's boards and tournaments.", **who)
        if is_excluded
        else later("{admin} put {name} back on this server's boards and tournaments.", **who)
    )


@admin.command(description=localized("Stop a game from counting, or restore one"))
@app_commands.describe(game=localized("The number on its result"))
@handled
async def void(request: Request, game: app_commands.Range[int, 1]) -> None:
    counted = await _counted_game(request, game)
    who = listed([name_or_mention(None, user_id) for user_id in counted.user_ids])
    facts = {
        "number": game,
        "mode": MODES[counted.ladder.mode].name,
        "date": moment(counted.at, "f"),
        "names": who,
    }
    if counted.is_voided:
        label, question = (
            tr("Restore"),
            tr(
                "**Restore game {number}?**\n{mode}, {date}, with {names}. It counts again, and"
                " ratings follow. The same command undoes it.",
                **facts,
            ),
        )
    else:
        label, question = (
            tr("Void"),
            tr(
                "**Void game {number}?**\n{mode}, {date}, with {names}. It stops counting, and"
                " ratings follow. The same command undoes it.",
                **facts,
            ),
        )
    await _ask(
        request, question, label, Press(Action.VOID, game, numbers=(int(not counted.is_voided),))
    )


@on_press(Action.VOID)
async def set_voided(request: Request) -> None:
    counted, (is_voided,) = (
        await _counted_game(request, request.press.table_id),
        request.press.below(2),
    )
    await request.services.moderation.set_voided(counted, is_voided=bool(is_voided))
    facts = {"admin": request.mention, "number": counted.table_id}
    await request.announce(
        later("{admin} voided game {number}.", **facts)
        if is_voided
        else later("{admin} restored game {number}.", **facts)
    )


@admin.command(description=localized("Give someone's seat at this channel's table to the AI"))
@app_commands.describe(member=localized("It costs them nothing"))
@handled
async def remove(request: Request, member: discord.User) -> None:
    _check_is_someone_else(request, member.id)
    tables = await request.services.hall.of(member.id)
    here = [table for table in tables if table.setup.place.channel_id == request.channel_id]
    if not here:
        raise Declined(tr("They have no seat in this channel. Run it where their table is."))
    question = tr(
        "**Give {name}'s seat to the AI?**\nThe game will not count for them.", name=member.mention
    )
    await _ask(
        request, question, tr("Remove"), Press(Action.REMOVE, here[-1].id, numbers=(member.id,))
    )


@on_table_press(Action.REMOVE)
async def remove_from_table(request: Request, table: Table) -> None:
    (user_id,) = request.press.below(ANY_NUMBER)
    _check_is_someone_else(request, user_id)
    if table.setup.place.channel_id != request.channel_id or not table.is_playing(user_id):
        raise Declined(tr("They have no seat at that table any more."))
    await (table.leave_lobby if table.overview().in_lobby else table.remove)(user_id)
    await request.announce(
        later("{admin} gave {name}'s seat to the AI.", admin=request.mention, name=f"<@{user_id}>")
    )


def _server(request: Request) -> int:
    """A server can open the command to anyone, and a permission can go while a question waits."""
    guild_id = request.interaction.guild_id
    if not guild_id or not request.interaction.permissions.manage_guild:
        raise Declined(tr("That needs the **Manage Server** permission. Ask someone who has it."))
    return guild_id


def _check_is_someone_else(request: Request, user_id: int) -> None:
    _server(request)
    if user_id == request.user_id:
        raise Declined(tr("That is for someone else's seat. `/hearts leave` gives up your own."))


async def _counted_game(request: Request, table_id: int) -> CountedGame:
    if game := await request.services.moderation.counted_game(_server(request), table_id):
        return game
    raise Declined(
        tr(
            "Game {number} has no result in this server. Use the number on its result.",
            number=table_id,
        )
    )


async def _ask(request: Request, question: str, label: str, press: Press) -> None:
    yes, no = button(label, press, ButtonStyle.danger), button(tr("Cancel"), Press(Action.DISMISS))
    await request.tell(notice(question, yes, no))
