"""Turns outcomes into results and ratings. A new game and a rebuild are rated by the same code."""

from collections.abc import Iterable

from bot.club.ratings import AI_MU, AI_SIGMA, Opponent, after_forfeiting, after_placing
from bot.domain.outcome import Outcome
from bot.domain.setup import Stakes
from bot.domain.standings import Ladder, RankedGame, Rated, Rating, RatingChange
from bot.store import ratings as stored
from bot.store.database import Transaction
from bot.store.ratings import Career
from bot.store.results import insert_results


async def keep_score(transaction: Transaction, outcome: Outcome) -> None:
    setup = outcome.setup
    if not setup.stakes.are_counted:
        return
    await insert_results(transaction, outcome, AI_MU[setup.rules.mode][setup.level])
    if setup.stakes is Stakes.RANKED and setup.place.guild_id:
        ladder = Ladder(setup.place.guild_id, setup.rules.mode)
        everyone = [*outcome.seated, *(result.player_id for result in outcome.results)]
        careers = await stored.careers(transaction, ladder, everyone)
        changes = rate_games(await stored.game_at(transaction, outcome.table_id), careers)
        await stored.save(transaction, ladder, careers, changes)


async def rebuild_ratings(transaction: Transaction) -> int:
    """Work every rating out again from the results. Returns how many there are."""
    await stored.clear(transaction)
    count = 0
    for ladder in await stored.ladders(transaction):
        careers: dict[int, Career] = {}
        changes = rate_games(await stored.games_on(transaction, ladder), careers)
        await stored.save(transaction, ladder, careers, changes)
        count += len(careers)
    return count


def rate_games(
    games: Iterable[RankedGame], careers: dict[int, Career]
) -> dict[tuple[int, int], RatingChange]:
    """Move the careers on through these games. Returns each change, by table and player."""
    changes = {}
    for game in games:
        after = {one.player_id: _rating_after(game, one, careers) for one in game.rated}
        for player_id, rating in after.items():
            before = careers.get(player_id, Career())
            careers[player_id] = Career(rating, before.games + 1)
            changes[game.table_id, player_id] = RatingChange(before.rating.shown, rating.shown)
    return changes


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
