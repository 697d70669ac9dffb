"""Opening a table: `/hearts start`, the lobby's options, and a rematch."""

from dataclasses import replace
from typing import Any

import discord
from discord import app_commands

from bot.domain.people import Person
from bot.domain.setup import ClockPolicy, Place, Setup, Stakes
from bot.engine.rules import Rules
from bot.levels import Level
from bot.tables import refusals
from bot.tables.table import Table
from bot.ui import installing
from bot.ui.buttons import Action, UnknownButton
from bot.ui.command_words import localized
from bot.ui.commands import options, options_form, places
from bot.ui.commands.lobby import answering_with_board
from bot.ui.handling import handled
from bot.ui.request import Request
from bot.ui.router import hearts, on_table_press
from bot.ui.screens.refusals import Declined
from bot.ui.translation import sentences, tr


@hearts.command(description=localized("Open a table of Hearts here"))
@app_commands.describe(
    mode=localized("classic, or plus: each heart costs its rank"),
    ai=options.AI,
    practice=localized("With hints and undo; not counted"),
    clock=options.CLOCK,
)
@app_commands.autocomplete(clock=options.suggest_clocks)
@handled
@options.house_rule_options()
async def start(
    request: Request,
    /,
    mode: options.ModeChoice | None = None,
    ai: options.LevelChoice | None = None,
    practice: bool = False,
    clock: options.Clock | None = None,
    **house_rules: Any,
) -> None:
    defaults = await request.services.servers.defaults(request.guild_id)
    rules = options.with_house_rules(defaults.rules[mode or defaults.mode], house_rules)
    place = await places.place_of(request)
    setup = await _setup(request, place, rules, ai or defaults.level, clock, practice=practice)
    await _open_here(request, setup)


@on_table_press(Action.OPTIONS)
async def show_options(request: Request, table: Table) -> None:
    table.check_is_opener(request.user_id)
    defaults = await request.services.servers.defaults(request.guild_id)
    await request.ask(options_form.form(table.id, table.setup, defaults))


@on_table_press(Action.SET_OPTIONS)
async def set_options(request: Request, table: Table) -> None:
    async with answering_with_board(request, table):
        old, defaults = table.setup, await request.services.servers.defaults(request.guild_id)
        rules, level, clock = options_form.read(request.interaction, old, defaults)
        is_practice = old.stakes is Stakes.PRACTICE
        setup = await _setup(request, old.place, rules, level, clock, practice=is_practice)
        setup = replace(setup, follows=old.follows)
        await request.services.hall.change_setup(table, request.user_id, setup)


@on_table_press(Action.REMATCH)
async def rematch(request: Request, earlier: Table) -> None:
    hall, old = request.services.hall, earlier.setup
    is_here = request.channel_id == old.place.channel_id
    if old.stakes is Stakes.CONTEST or not (
        is_here or earlier.overview().chair_of(request.user_id)
    ):
        raise UnknownButton
    is_private = not old.place.channel_id
    person = request.person if is_here or is_private else await places.person_at(request, earlier)
    for table in await hall.following(earlier.id):
        if table.overview().in_lobby:
            await hall.join(table, person)
            await request.tell(
                tr(
                    "You have joined the rematch in {channel}.",
                    channel=f"<#{old.place.channel_id}>",
                )
            )
            return

    place = await places.place_of(request) if is_here else old.place
    is_practice, clock = old.stakes is Stakes.PRACTICE, old.clock.turn_seconds
    setup = await _setup(request, place, old.rules, old.level, clock, practice=is_practice)
    if is_private:
        await _open_here(request, setup)
    elif is_here:
        await _open_here(request, replace(setup, follows=earlier.id))
    else:
        await _open_from_afar(request, replace(setup, follows=earlier.id), person)


async def _setup(
    request: Request,
    place: Place,
    rules: Rules,
    level: Level,
    turn_seconds: float | None,
    *,
    practice: bool,
) -> Setup:
    defaults = await request.services.servers.defaults(place.guild_id)
    usual = ClockPolicy(defaults.turn_seconds or request.services.turn_seconds)
    if turn_seconds is None:
        turn_seconds = (usual if place.has_bot or not usual.is_slow else ClockPolicy()).turn_seconds
    elif turn_seconds != usual.turn_seconds:
        options.check_clock(turn_seconds)
    # Where the bot cannot call someone to their turn, their absence is not held against them.
    clock = ClockPolicy(turn_seconds, absence_forfeits=place.has_bot)
    if clock.is_slow and not place.has_bot:
        link = installing.server_link(request.interaction.application_id)
        raise Declined(
            tr(
                "A **clock** of over an hour needs notifications, which I cannot send here."
                " Choose a shorter one, or [add me to a server]({link}).",
                link=link,
            )
        )
    is_standard = rules == defaults.rules[rules.mode] and turn_seconds >= usual.turn_seconds
    stakes = Stakes.RANKED if place.guild_id and place.has_bot and is_standard else Stakes.UNRANKED
    language = (defaults.language or request.language) if place.channel_id else None
    return Setup(
        rules, level, Stakes.PRACTICE if practice else stakes, place, clock, language=language
    )


async def _open_here(request: Request, setup: Setup) -> None:
    services = request.services
    try:
        table = await services.hall.open(
            setup, request.person if setup.place.channel_id else request.person_in_private
        )
    except refusals.ChannelHeld as held:
        raise Declined(await _pointer_to(request, held.table_id)) from None
    messages = await services.publisher.messages(table)
    if not setup.place.channel_id:
        await messages.of(request.user_id).answer_with_hand(request)
        return
    await messages.board.answer_with_message(request)
    if request.was_made_private:
        await table.start(request.user_id)  # nobody else can see the lobby


async def _open_from_afar(request: Request, setup: Setup, person: Person) -> None:
    channel = f"<#{setup.place.channel_id}>"
    if not setup.place.has_bot:
        raise Declined(
            tr("I cannot post in {channel} by myself. Press **Rematch** there.", channel=channel)
        )
    table = await request.services.hall.open(setup, person)
    (await request.services.publisher.messages(table)).board.refresh()
    await request.tell(
        tr(
            "The lobby is opening in {channel}, and I have offered it to the others.",
            channel=channel,
        )
    )


async def _pointer_to(request: Request, table_id: int) -> str:
    holder = await request.services.hall.table(table_id)
    board_id = (await request.services.publisher.messages(holder)).board.state.address.message_id
    server = request.interaction.guild_id or "@me"
    link = f"https://discord.com/channels/{server}/{request.channel_id}/{board_id}"
    is_thread_possible = isinstance(request.interaction.user, discord.Member)
    return sentences(
        tr("This channel already has [a table]({link}), which `/hearts status` shows.", link=link)
        if board_id
        else tr("This channel already has a table, which `/hearts status` shows."),
        holder.overview().in_lobby and tr("Press **Join** there."),
        tr("For a second game, use `/hearts start` in a thread or in a DM with me.")
        if is_thread_possible
        else tr("For a second game, use `/hearts start` in a DM with me."),
    )
