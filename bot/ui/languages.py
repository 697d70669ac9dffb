"""Which languages there are, and each one's catalogue, plurals, lists and numbers.

A language goes by its code, such as `de` or `pt-BR`, which is also its catalogue's file name.
"""

import gettext
import io
import logging
from collections.abc import Sequence
from functools import cache
from pathlib import Path

log = logging.getLogger(__name__)

ENGLISH = "en"
CATALOGUES = Path(__file__).parent / "catalogues"


class Language:
    """English, in which the source is written. It needs no catalogue, and no time to load."""

    code = ENGLISH
    messages = gettext.NullTranslations()
    decimal_mark = "."

    def listed(self, items: Sequence[str]) -> str:
        return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)

    def percent(self, share: float) -> str:
        return f"{share:.0%}"


class _Translated(Language):
    """Babel is imported only here, so that English never waits for it."""

    def __init__(self, code: str) -> None:
        from babel import Locale, lists, numbers
        from babel.messages import mofile, pofile

        # Compiled in memory, so that no way of installing the bot needs a build step.
        with catalogue_file(code).open("rb") as source:
            mofile.write_mo(compiled := io.BytesIO(), pofile.read_po(source, abort_invalid=True))
        self.code = code
        self.messages = gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))
        self._locale = Locale.parse(code, sep="-")
        self._format_list, self._format_percent = lists.format_list, numbers.format_percent
        self.decimal_mark = numbers.get_decimal_symbol(self._locale)

    def listed(self, items: Sequence[str]) -> str:
        return self._format_list(items, locale=self._locale)

    def percent(self, share: float) -> str:
        return self._format_percent(share, locale=self._locale)


@cache
def offered() -> tuple[str, ...]:
    return (ENGLISH, *sorted(file.stem for file in CATALOGUES.glob("*.po")))


def catalogue_file(code: str) -> Path:
    return CATALOGUES / f"{code}.po"


@cache
def nearest(locale: str | None) -> str:
    """The language on offer for one of Discord's locales: `es` for `es-419`.

    >>> nearest("en-GB"), nearest("tlh"), nearest(None)
    ('en', 'en', 'en')
    """
    wanted = (locale, locale.partition("-")[0]) if locale else ()
    return next((code for code in wanted if code in offered()), ENGLISH)


@cache
def load(code: str) -> Language:
    if code != ENGLISH:
        try:
            return _Translated(code)
        except Exception as error:
            log.error("The catalogue for %s cannot be read, so English is used: %s", code, error)
    return Language()


def as_number(code: str | None) -> int:
    """For a button, which holds only numbers. Adding a language changes none of them.

    >>> from_number(as_number("pt-BR")), from_number(as_number(None))
    ('pt-BR', None)
    """
    return int.from_bytes((code or "").encode())


def from_number(number: int) -> str | None:
    return number.to_bytes(8).lstrip(b"\0").decode("latin-1") or None


def own_name(code: str) -> str:
    """What a language calls itself, which is how its readers look for it in a list."""
    from babel import Locale, UnknownLocaleError

    try:
        name = Locale.parse(code, sep="-").display_name or code
    except UnknownLocaleError, ValueError:
        return code
    return name[0].upper() + name[1:]
