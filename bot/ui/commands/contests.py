"""The daily and tournaments."""

from discord import ButtonStyle, app_commands
from discord.app_commands import Range

from bot.contests.contests import GRACE_SECONDS, ContestClosed, streak
from bot.domain.contests import Contest, Tournament, day_of
from bot.engine.rules import STANDARD
from bot.tables.table import Table
from bot.ui import installing
from bot.ui.buttons import ANY_NUMBER, Action, Press, UnknownButton
from bot.ui.command_words import localized
from bot.ui.commands import options, places
from bot.ui.commands.play import show_hand
from bot.ui.handling import handled
from bot.ui.layout import button, notice
from bot.ui.request import Request
from bot.ui.router import hearts, on_press, on_table_press
from bot.ui.screens import contests as screens
from bot.ui.screens.refusals import Declined
from bot.ui.translation import later, plural, tr

MOST_ROUNDS, MOST_HOURS = 16, 14 * 24


@hearts.command(description=localized("Today's four deals: the same for everyone, and one try"))
@handled
async def daily(request: Request) -> None:
    await _enter(request, await request.services.contests.daily())


@hearts.command(
    description=localized("Everyone here plays the same deals, once, in their own time")
)
@app_commands.describe(
    rounds=localized("How many deals (1 to {most}; by default 8)", most=MOST_ROUNDS),
    hours=localized("How long it is open (1 to {most}; by default 48)", most=MOST_HOURS),
    mode=localized("By default, this server's"),
)
@handled
async def tournament(
    request: Request,
    rounds: Range[int, 1, MOST_ROUNDS] = 8,
    hours: Range[int, 1, MOST_HOURS] = 48,
    mode: options.ModeChoice | None = None,
) -> None:
    options.check_range("rounds", rounds, 1, MOST_ROUNDS)
    options.check_range("hours", hours, 1, MOST_HOURS)
    services, place = request.services, await places.place_of(request)
    if not (place.guild_id and place.channel_id and place.has_bot):
        link = installing.server_link(request.interaction.application_id)
        raise Declined(
            tr(
                "A tournament needs a channel where I can post. [Add me to a server]({link}).",
                link=link,
            )
        )
    await _check_not_excluded(request, place.guild_id)
    rules = STANDARD[mode or (await services.servers.defaults(place.guild_id)).mode]
    progress = await services.tournaments.open(
        request.person,
        place.channel_id,
        rules.changed(rounds=rounds),
        hours * 60 * 60,
        await request.public_language(),
    )
    await services.tournament_boards.answer_with_board(request, progress)


@on_press(Action.ENTER)
async def enter_tournament(request: Request) -> None:
    pressed = await _tournament_pressed(request)
    await _check_not_excluded(request, pressed.guild_id)
    await _enter(request, pressed.contest)


@on_press(Action.ASK_TO_END)
async def ask_to_end(request: Request) -> None:
    pressed = await _tournament_to_end(request)
    await request.tell(
        notice(
            plural(
                "**End tournament {number} now?**\nNobody else can begin. Those who are playing get"
                " {n} minute to finish.",
                "**End tournament {number} now?**\nNobody else can begin. Those who are playing get"
                " {n} minutes to finish.",
                GRACE_SECONDS // 60,
                number=pressed.number,
            ),
            button(tr("End now"), Press(Action.END, numbers=(pressed.number,)), ButtonStyle.danger),
            button(tr("Keep it open"), Press(Action.DISMISS)),
        )
    )


@on_press(Action.END)
async def end(request: Request) -> None:
    pressed = await _tournament_to_end(request)
    await request.services.tournaments.end_early(pressed)
    await request.announce(
        later("{admin} ended tournament {number}.", admin=request.mention, number=pressed.number)
    )


@on_table_press(Action.DAILY)
async def show_score(request: Request, table: Table) -> None:
    contests, overview = request.services.contests, table.overview()
    chair, contest = (
        overview.chair_of(request.user_id),
        await contests.named(table.setup.deals or ""),
    )
    if not (contest and chair and overview.outcome):
        raise UnknownButton
    day = day_of(contest.name)
    days_in_a_row = streak(await contests.days_finished(request.user_id), day) if day else None
    await request.tell(screens.score(overview, chair.seat, contest, days_in_a_row))


@on_table_press(Action.OTHERS)
async def others(request: Request, table: Table) -> None:
    game, is_first_page = await table.reveal(request.user_id), not request.press.numbers
    (number,) = (1,) if is_first_page else request.press.below(ANY_NUMBER)
    if not 1 <= number <= len(game.rounds):
        raise UnknownButton
    decisions = await request.services.contests.beside_the_others(game, number)
    page = screens.others(game.table, number, decisions)
    await (request.tell if is_first_page else request.update_private)(page)


async def _enter(request: Request, contest: Contest) -> None:
    table = await request.services.contests.enter(
        contest, request.person, request.person_in_private
    )
    await (show_score if table.overview().outcome else show_hand)(request, table)


async def _tournament_pressed(request: Request) -> Tournament:
    (number,) = request.press.below(ANY_NUMBER)
    return await request.services.tournaments.numbered(number, request.guild_id)


async def _tournament_to_end(request: Request) -> Tournament:
    pressed = await _tournament_pressed(request)
    if request.services.hall.now() >= pressed.contest.closes_at:
        raise ContestClosed
    is_still_theirs = pressed.opener_user_id == request.user_id and not pressed.others_have_begun
    if not (is_still_theirs or request.interaction.permissions.manage_messages):
        raise Declined(
            tr(
                "Ending it needs the **Manage Messages** permission; whoever opened it can too,"
                " until someone else has begun. Ask a moderator, or let it run its time."
            )
        )
    return pressed


async def _check_not_excluded(request: Request, guild_id: int) -> None:
    if await request.services.moderation.is_excluded(guild_id, request.user_id):
        raise Declined(
            tr("You are excluded from this server's tournaments. An admin can undo that.")
        )
