"""All that a player reads is in the catalogues, and each catalogue is whole and sound."""

import ast
import gettext
import re
from functools import cache
from string import Formatter

import pytest

from bot.ui import extraction, languages
from bot.ui.languages import ENGLISH, offered
from bot.ui.screens.names import AI_NAMES

template, catalogue = cache(extraction.template), cache(extraction.read)
each_language = pytest.mark.parametrize("code", [code for code in offered() if code != ENGLISH])

# A capitalised word, or two words in a row. Keys, slots and formats are neither.
LOOKS_LIKE_WORDS = re.compile(r"\b[A-Z][a-z]+\b|\b[a-z]+,? [a-z]+\b")
FOR_THE_HOST = ("log", "HostError", "_subject", "_LOGGING_IN")
NEVER_SHOWN = {"Mode", "Table", "AI level", "Length", "Clock", "as it is", "Learner", *AI_NAMES}


def unmarked_words(source):
    tree = ast.parse(source)
    exempt = [words for _, call in extraction.marked(tree) for words in call.values()]
    for node in ast.walk(tree):
        match node:
            case ast.Expr(ast.Constant()):  # a docstring
                exempt.append(node)
            case (
                ast.Call(ast.Name(name) | ast.Attribute(ast.Name(name)))
                | ast.FunctionDef(name)
                | ast.Assign([ast.Name(name)])
            ) if name in FOR_THE_HOST:
                exempt.append(node)
        exempt += filter(None, (getattr(node, part, None) for part in ("annotation", "returns")))
    skipped = {inner for node in exempt for inner in ast.walk(node)}
    constants = (
        n.value for n in ast.walk(tree) if isinstance(n, ast.Constant) and n not in skipped
    )
    return {c for c in constants if isinstance(c, str) and LOOKS_LIKE_WORDS.search(c)} - NEVER_SHOWN


def forms(words):
    return [words] if isinstance(words, str) else list(words)


def translations(code):
    """Each message's English, with the number and the words of each translated form."""
    for message in filter(lambda message: message.id, catalogue(code)):
        for form, words in enumerate(forms(message.string)):
            yield forms(message.id)[-1], form, words


def placeholders(words):
    return {
        (name, spec, cast) for _, name, spec, cast in Formatter().parse(words) if name is not None
    }


def test_no_words_for_players_are_left_unmarked():
    found = {
        file.name: unmarked_words(file.read_text("utf-8")) for file in extraction.source_files()
    }
    assert {name: words for name, words in found.items() if words} == {}
    source = """button("Undo"), f"{tr('Hint')} for you", tr("{x} wins", x="the other team")"""
    assert unmarked_words(source) == {"Undo", " for you", "the other team"}


@each_language
def test_a_catalogue_has_each_message_of_the_source_and_no_other(code):
    """`make catalogues` brings them up to date."""
    wanted, present = (
        {(m.context, m.id) for m in c if m.id} for c in (template(), catalogue(code))
    )
    assert (wanted - present, present - wanted) == (set(), set())
    for message in filter(lambda message: message.id, catalogue(code)):
        expected = catalogue(code).num_plurals if message.pluralizable else 1
        assert len([words for words in forms(message.string) if words.strip()]) == expected, (
            message.id
        )
        assert not message.fuzzy, message.id
    assert languages.load(code).code == code


@each_language
def test_a_translation_keeps_the_placeholders_and_the_markup(code):
    markup = re.compile(r"`[^`]*`|\*\*|\]\(\{link\}\)|\n")
    first_form_is_only_for_one = gettext.c2py(catalogue(code).plural_expr)(21) != 0
    for english, form, words in translations(code):
        may_be_spelled_out = {("n", "", None)} if first_form_is_only_for_one and not form else set()
        assert placeholders(english) - may_be_spelled_out <= placeholders(words), words
        assert placeholders(words) <= placeholders(english), words
        assert sorted(markup.findall(words)) == sorted(markup.findall(english)), words


@each_language
def test_a_sentence_calls_a_button_by_its_label(code):
    labels = {english: words for english, _, words in translations(code)}
    named = [
        (labels[label], words)
        for english, _, words in translations(code)
        for label in re.findall(r"\*\*([A-Z][^*{]*)\*\*", english)
        if label in labels
    ]
    assert len(named) > 10
    assert [(label, words) for label, words in named if f"**{label}**" not in words] == []
