"""Brings the catalogues up to date with the source: `python -m bot.ui.extraction [NEW_LANGUAGE]`.

Babel's own extractor takes a variable named like a marker for one, so this reads the syntax tree.
"""

import ast
import io
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from babel import Locale
from babel.messages import Catalog, pofile

from bot.ui.languages import ENGLISH, catalogue_file, offered

MARKERS = {
    **dict.fromkeys(("tr", "later", "localized"), ("message",)),
    **dict.fromkeys(("tr_as", "later_as"), ("context", "message")),
    "plural": ("message", "plural"),
}
"""What each function's first arguments are."""

_SOURCE = Path(__file__).parent
_NOTE = "# Translators:"
# Babel fills these with stand-ins, or with the time of each run.
_IDLE_HEADERS = re.compile(
    rb'(?m)^"(Project-Id|Report-|POT?-|Last-Translator|Language-Team|Generated-By)[\w-]*: .*\n'
)


def source_files() -> list[Path]:
    """All but those that define the markers."""
    defining = ("translation.py", "command_words.py", "extraction.py")
    return sorted(file for file in _SOURCE.rglob("*.py") if file.name not in defining)


def marked(tree: ast.AST) -> Iterator[tuple[int, dict[str, ast.expr]]]:
    """Each marker's line and first arguments."""
    for node in ast.walk(tree):
        match node:
            case ast.Call(func=ast.Name(marker), args=arguments) if marker in MARKERS:
                yield node.lineno, dict(zip(MARKERS[marker], arguments, strict=False))


def template() -> Catalog:
    found = Catalog()
    for file in source_files():
        source, where = file.read_text("utf-8"), file.relative_to(_SOURCE).as_posix()
        lines = source.splitlines()
        for line, arguments in sorted(marked(ast.parse(source)), key=lambda call: call[0]):
            words = {role: ast.literal_eval(argument) for role, argument in arguments.items()}
            note = lines[line - 2].partition(_NOTE)[2].strip()
            found.add(
                (words["message"], words["plural"]) if "plural" in words else words["message"],
                locations=[(where, 0)],
                auto_comments=[note] if note else [],
                context=words.get("context"),
            )
    return found


def read(code: str) -> Catalog:
    with catalogue_file(code).open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def write(code: str, catalogue: Catalog) -> None:
    text = io.BytesIO()
    pofile.write_po(text, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
    catalogue_file(code).write_bytes(_IDLE_HEADERS.sub(b"", text.getvalue()))


def update(code: str, wanted: Catalog) -> None:
    """A new message is left empty, and one whose English has changed is marked fuzzy."""
    catalogue = read(code) if catalogue_file(code).exists() else _empty(code)
    catalogue.update(wanted, update_creation_date=False)
    write(code, catalogue)


def _empty(code: str) -> Catalog:
    locale = Locale.parse(code, sep="-")
    return Catalog(
        locale,
        header_comment=f"# Hearts in {locale.english_name}. See docs/languages.md.",
        fuzzy=False,
    )


if __name__ == "__main__":
    in_the_source = template()
    for language in {*offered(), *sys.argv[1:]} - {ENGLISH}:
        update(language, in_the_source)
