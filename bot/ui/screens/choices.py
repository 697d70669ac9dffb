"""What each choice of an option is called. In English, that is its value."""

from enum import StrEnum

from bot.ui.translation import Phrase, later_as

_WORDS = (
    *(later_as("Mode", "classic"), later_as("Mode", "plus")),
    *(later_as("Level", "easy"), later_as("Level", "normal")),
    *(later_as("Level", "hard"), later_as("Level", "expert")),
    *(later_as("Speed", "normal"), later_as("Speed", "fast"), later_as("Speed", "instant")),
    *(later_as("Passing", "cycle"), later_as("Passing", "scatter"), later_as("Passing", "none")),
    *(later_as("Moon", "add"), later_as("Moon", "subtract")),
    *(later_as("Measure", "rating"), later_as("Measure", "wins"), later_as("Measure", "moons")),
    *(later_as("Measure", "points a round"), later_as("Measure", "daily")),
    *(later_as("Period", "week"), later_as("Period", "month"), later_as("Period", "all")),
)
_BY_CHOICE = {(phrase.context, phrase.english): phrase for phrase in _WORDS}


def called(choice: StrEnum) -> Phrase:
    return _BY_CHOICE[type(choice).__name__, choice.value]
