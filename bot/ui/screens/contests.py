"""A contest: its board and result, and one player's score and choices."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.contests.contests import embargo
from bot.domain.contests import Contest, Decision, Progress, RoundRecord
from bot.domain.outcome import Ending, margin
from bot.domain.standings import Measure
from bot.engine.cards import Card, label
from bot.engine.seats import Seat
from bot.tables.views import Overview
from bot.ui.buttons import Action, Press
from bot.ui.layout import GOLD, Screen, button, divider, farewell, page_buttons, panel, rows, text
from bot.ui.screens import table as lines
from bot.ui.screens.leaderboard import standings
from bot.ui.screens.names import LONGEST_AT_A_TABLE
from bot.ui.screens.rules import MODES
from bot.ui.translation import figure, plural, sentences, tr, tr_as
from bot.ui.words import moment, n_players, n_rounds, name_or_mention, small, visible

CHOICES_SHOWN = 3


def board(progress: Progress) -> Screen:
    tournament = progress.tournament
    if progress.rounds is not None:
        return farewell(tr("Tournament {number} is over.", number=tournament.number))
    when = tr("Closes {in_a_while}.", in_a_while=moment(tournament.contest.closes_at))
    if not progress.is_open:
        when = tr("Closed. The result follows when the last try has ended.")
    how = tr(
        "Everyone plays the same cards against the AI, in private, once. Your score is how many"
        " points fewer you take than the other seats' average."
    )
    play, end = (Press(a, numbers=(tournament.number,)) for a in (Action.ENTER, Action.ASK_TO_END))
    return Screen(
        panel(
            text(*_heading(progress), sentences(how, when)),
            divider(),
            text(*_standings(progress)),
            *rows(
                [
                    button(tr_as("tournament", "Play"), play, ButtonStyle.primary),
                    button(tr("End"), end, enabled=progress.is_open),
                ]
            ),
        )
    )


def result(progress: Progress) -> Screen | None:
    if progress.rounds is None:
        return None
    rounds = [
        f"`{number:>2}` {tr('Best: {who}', who=_record(best))}\n"
        + small(tr("Worst: {who}", who=_record(worst)))
        for number, (best, worst) in enumerate(progress.rounds, 1)
    ]
    own = button(tr("Your score"), Press(Action.ENTER, numbers=(progress.tournament.number,)))
    return Screen(
        panel(
            text(*_heading(progress, "🏆"), *_standings(progress)),
            text(f"**{tr('By round')}**", *rounds) if rounds else None,
            *rows([own]),
            colour=GOLD,
        )
    )


def score(table: Overview, seat: Seat, contest: Contest, streak: int | None) -> Screen:
    """Only the daily has a streak."""
    assert table.outcome
    title = lines.title(table.setup)
    footer = sentences(
        tr("Its review opens {in_a_while}.", in_a_while=moment(embargo(contest))),
        streak is not None
        and tr("The next daily comes {in_a_while}.", in_a_while=moment(contest.closes_at)),
    )
    if table.outcome.ending is not Ending.FINISHED:
        verdict = (
            tr("You did not finish, and there is one try.")
            if streak is None
            else tr("You did not finish, and there is one try a day.")
        )
        return Screen(panel(text(f"## {title}", verdict, small(footer))))

    own = figure(margin(table.outcome.totals, seat), "+.1f")
    par = tr("The expert AI, in your seat: **is still playing**")
    if contest.expert_margin is not None:
        par = tr(
            "The expert AI, in your seat: **{decimal}**",
            decimal=figure(contest.expert_margin, "+.1f"),
        )
    # Only how each round went against the table: a moon or the points would give a deal away.
    marks = "".join("🟢" if margin(r.points, seat) >= 0 else "🔻" for r in table.finished_rounds)
    ranking = tr("`/leaderboard by:daily` ranks those who ran it in that server.")
    return Screen(
        panel(
            text(
                f"## {title}",
                tr("You: **{decimal}** against the table", decimal=own),
                par,
                plural("🔥 Streak: **{n} day**", "🔥 Streak: **{n} days**", streak)
                if streak
                else None,
            ),
            text(
                small(tr("To share:")), f"`{title} {marks} {own}{f' 🔥{streak}' if streak else ''}`"
            ),
            text(small(ranking) if streak else None, small(footer)),
            *rows([button(tr("Review"), Press(Action.REVIEW, table.id), ButtonStyle.primary)]),
            colour=GOLD,
        )
    )


def others(table: Overview, round_number: int, decisions: Sequence[Decision]) -> Screen:
    def to_round(number: int) -> Press:
        return Press(Action.OTHERS, table.id, numbers=(number,))

    listed = [line for decision in decisions for line in _decision(decision)]
    ending = (
        tr("From here on, nobody else had your position.")
        if listed
        else tr("Nobody else has played it.")
    )
    return Screen(
        panel(
            text(
                f"### {lines.round_heading(table.finished_rounds[round_number - 1])}",
                small(tr("What the others did, for as long as they had played as you did")),
                *listed,
                small(ending) if not decisions or _parted_ways(decisions[-1]) else None,
            ),
            *rows(page_buttons(round_number, len(table.finished_rounds), to_round)),
        )
    )


def _heading(progress: Progress, icon: str = "♥️") -> list[str]:
    rules = progress.tournament.contest.rules
    about = f"{MODES[rules.mode].name} · {n_rounds(rules.rounds or 0)}"
    title = tr("Tournament {number}", number=progress.tournament.number)
    return [f"## {icon} {title}", small(about)]


def _standings(progress: Progress) -> list[str]:
    page = progress.standings
    if not page.rows:
        return [
            tr("Nobody finished.")
            if progress.rounds is not None
            else tr("Nobody has finished yet.")
        ]
    finished = plural("{n} finished", "{n} finished", page.listed)
    return [*standings(page.rows, Measure.DAILY, None), small(finished)]


def _record(record: RoundRecord) -> str:
    name = record.name and visible(record.name, LONGEST_AT_A_TABLE)
    who = (
        name_or_mention(name, record.user_id)
        if record.shared_by == 1
        else n_players(record.shared_by)
    )
    return f"{who}\u00a0**{figure(record.margin, '+.0f')}**"


def _decision(decision: Decision) -> list[str]:
    then = decision.then
    when = (
        tr_as("stage of a round", "Pass")
        if then.is_passing
        else tr("Trick {number}", number=len(then.tricks) + 1)
    )
    shown, rest = decision.others[:CHOICES_SHOWN], decision.others[CHOICES_SHOWN:]
    theirs = [f"{times}\u00a0×\u00a0{_cards(choice)}" for choice, times in shown]
    if rest:
        theirs.append(plural("{n} otherwise", "{n} otherwise", sum(times for _, times in rest)))
    return [
        tr("**{stage}:** you {cards}", stage=when, cards=_cards(decision.chosen)),
        small(tr("Others: {choices}", choices=" · ".join(theirs))),
    ]


def _parted_ways(decision: Decision) -> bool:
    return decision.chosen not in dict(decision.others)


def _cards(choice: Sequence[Card]) -> str:
    return "`" + "\u00a0".join(map(label, choice)) + "`"
