"""Turns outcomes into results and ratings. A new game and an old one are rated by the same code."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from bot.club.ratings import AI_MU, AI_SIGMA, Opponent, after_forfeiting, after_placing
from bot.domain.outcome import Outcome
from bot.domain.setup import Stakes
from bot.domain.standings import Ladder, RankedGame, Rated, Rating, RatingChange
from bot.store import moderation
from bot.store import ratings as stored
from bot.store.database import Transaction
from bot.store.ratings import Career
from bot.store.results import insert_results


async def keep_score(transaction: Transaction, outcome: Outcome) -> None:
    setup, guild_id = outcome.setup, outcome.setup.place.guild_id
    if not setup.stakes.are_counted:
        return
    everyone = [*outcome.seated, *(result.player_id for result in outcome.results)]
    if guild_id:
        outcome = _without(
            outcome, await moderation.excluded_among(transaction, guild_id, everyone)
        )
    season = await moderation.season(transaction.execute_fetchall, guild_id)
    await insert_results(transaction, outcome, season, AI_MU[setup.rules.mode][setup.level])
    if setup.stakes is Stakes.RANKED and guild_id:
        ladder = Ladder(guild_id, season, setup.rules.mode)
        careers = await stored.careers(transaction, ladder, everyone)
        await _rate(transaction, await stored.game_at(transaction, outcome.table_id), careers)
        await stored.save_careers(transaction, ladder, careers)


@dataclass
class Recount:
    """Works a ladder's ratings out afresh from its results, a few games at a time."""

    ladder: Ladder
    careers: dict[int, Career] = field(default_factory=dict)
    _last_result_id: int = 0

    async def go_on(self, transaction: Transaction) -> bool:
        """Returns whether there is more. If not, the ladder now has the new ratings."""
        if games := await stored.next_games(transaction, self.ladder, self._last_result_id):
            await _rate(transaction, games, self.careers)
            self._last_result_id = games[-1].last_result_id
        else:
            await stored.clear(transaction, self.ladder)
            await stored.save_careers(transaction, self.ladder, self.careers)
        return bool(games)


async def rebuild_ratings(transaction: Transaction) -> int:
    """Work every rating out again from the results. Returns how many there are."""
    count = 0
    for recount in map(Recount, await stored.ladders(transaction)):
        while await recount.go_on(transaction):
            pass
        count += len(recount.careers)
    return count


def _without(outcome: Outcome, excluded: set[int]) -> Outcome:
    """They get no result, and the others are rated as if the AI had their seats."""
    return outcome._replace(
        seated=tuple(None if player_id in excluded else player_id for player_id in outcome.seated),
        results=tuple(result for result in outcome.results if result.player_id not in excluded),
    )


async def _rate(
    transaction: Transaction, games: Iterable[RankedGame], careers: dict[int, Career]
) -> None:
    """Move the careers on through these games, and save what each game changed."""
    changes = {}
    for game in games:
        after = {one.player_id: _rating_after(game, one, careers) for one in game.rated}
        for player_id, rating in after.items():
            before = careers.get(player_id, Career())
            careers[player_id] = Career(rating, before.games + 1)
            changes[game.table_id, player_id] = RatingChange(before.rating.shown, rating.shown)
    await stored.save_changes(transaction, changes)


def _rating_after(game: RankedGame, rated: Rated, careers: dict[int, Career]) -> Rating:
    def rating_of(player_id: int | None) -> Rating:
        if player_id is None:
            return Rating(game.ai_mu, AI_SIGMA)
        return careers.get(player_id, Career()).rating

    own = rating_of(rated.player_id)
    opponents = [Opponent(rating_of(p), at) for p, at in zip(game.seated, game.places, strict=True)]
    place = opponents.pop(rated.seat).place
    if rated.forfeited:
        return after_forfeiting(own, opponents)
    after = after_placing(own, place, opponents)
    # A guest could play to lose, so a game that had one can cost rating but not earn it.
    return after._replace(mu=min(after.mu, own.mu)) if game.had_guest else after
