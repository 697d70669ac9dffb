"""Marking words for translation, and saying them in the language of whoever will read them.

Mark whole sentences, with named placeholders. A value is put in as it is, and never read again:

>>> tr("{name} takes the queen!", name="{Fox}")
'{Fox} takes the queen!'
>>> plural("{name} took {n} point.", "{name} took {n} points.", -10, name="Fox")
'Fox took −10 points.'
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from bot.ui import languages
from bot.ui.languages import Language

_spoken: ContextVar[Language] = ContextVar("spoken", default=languages.load(languages.ENGLISH))  # noqa: B039


@contextmanager
def speaking(locale: str | None) -> Iterator[None]:
    """A task inherits this from whoever started it, so whatever draws for others must say it."""
    before = _spoken.set(languages.load(languages.nearest(locale)))
    try:
        yield
    finally:
        _spoken.reset(before)


def spoken() -> str:
    return _spoken.get().code


def tr(english: str, /, **values: object) -> str:
    return _filled(_spoken.get().messages.gettext(english), english, values)


def tr_as(context: str, english: str, /, **values: object) -> str:
    """For words with several senses, such as "Pass", which each context translates for itself."""
    return _filled(_spoken.get().messages.pgettext(context, english), english, values)


def plural(one: str, several: str, n: int, /, **values: object) -> str:
    """The form that suits `n`, which the words may show as `{n}`."""
    translated = _spoken.get().messages.ngettext(one, several, abs(n))
    return _filled(translated, one if abs(n) == 1 else several, values | {"n": figure(n)})


@dataclass(frozen=True)
class Phrase:
    """Words that are translated each time that they are turned into a string."""

    context: str | None
    english: str
    values: Mapping[str, object]

    def __str__(self) -> str:
        if self.context:
            return tr_as(self.context, self.english, **self.values)
        return tr(self.english, **self.values)


def later(english: str, /, **values: object) -> Phrase:
    """For a constant, which is made before anyone is reading."""
    return Phrase(None, english, values)


def later_as(context: str, english: str, /) -> Phrase:
    return Phrase(context, english, {})


def figure(number: float, form: str = "") -> str:
    """With a real minus sign, and the language's decimal mark."""
    return format(number, form).replace("-", "−").replace(".", _spoken.get().decimal_mark)


def percent(share: float) -> str:
    return _spoken.get().percent(share)


def listed(items: Sequence[str]) -> str:
    return _spoken.get().listed(items)


def sentences(*whole: object) -> str:
    """One after another, leaving out the empty ones. A full-width stop has its own space."""
    return " ".join(str(sentence) for sentence in whole if sentence).replace("。 ", "。")


def _filled(translated: str, english: str, values: Mapping[str, object]) -> str:
    try:
        return translated.format_map(values)
    except LookupError, ValueError, AttributeError, TypeError:
        return english.format_map(values)  # a translator's slip must not stop a game
