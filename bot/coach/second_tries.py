"""A practice table at a decision from a finished game."""

from dataclasses import replace

from bot.coach import NoSuchDecision
from bot.coach.reviews import own_decisions
from bot.domain.people import Person
from bot.domain.setup import Setup, Stakes
from bot.engine.round import Round
from bot.levels import Aim
from bot.tables.hall import Hall
from bot.tables.table import Table
from bot.tables.views import Revealed


async def try_again(hall: Hall, table: Table, person: Person, moment: int) -> Table:
    """It lasts for that round alone, unless the game was at stake: then to the game's end."""
    game = await table.reveal(person.user_id)
    old, position = game.table.setup, _position_at(game, moment)
    public = position.public
    if old.aim is Aim.WIN and public.may_end_the_game:
        rounds_left = old.rules.rounds and old.rules.rounds - public.number + 1
        rules, aim = replace(old.rules, rounds=rounds_left), Aim.WIN
    else:
        rules, aim = old.rules.changed(rounds=1), Aim.POINTS
        position = replace(position, public=replace(public, scores=(0,) * rules.players))
    setup = Setup(rules, old.level, Stakes.PRACTICE, aim=aim, seating=(game.chair.seat,))
    return await hall.open(setup, person, position)


def _position_at(game: Revealed, moment: int) -> Round:
    round_ = next((round_ for round_ in game.rounds if round_.public.moment > moment), None)
    for then, _ in own_decisions(round_, game.chair) if round_ else ():
        if then.public.moment == moment:
            return then
    raise NoSuchDecision
