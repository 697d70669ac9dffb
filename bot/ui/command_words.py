"""Commands' descriptions and choices, which Discord is given in every language beforehand."""

import discord
from discord import app_commands
from discord.app_commands import locale_str

from bot.ui.languages import ENGLISH, nearest
from bot.ui.translation import Phrase, later, speaking


def localized(english: str, /, **values: object) -> locale_str:
    return for_discord(later(english, **values))


def for_discord(phrase: Phrase) -> locale_str:
    with speaking(ENGLISH):
        return locale_str(str(phrase), phrase=phrase)


class Translator(app_commands.Translator):
    """It is also asked about names, which have no phrase, and stay as they are."""

    async def translate(
        self, string: locale_str, locale: discord.Locale, context: object
    ) -> str | None:
        phrase = string.extras.get("phrase")
        if not phrase or nearest(locale.value) == ENGLISH:
            return None
        with speaking(locale.value):
            return str(phrase)
