"""`discord-hearts replay`: answer each record with one line of JSON."""

import json
from collections.abc import Callable, Iterator
from typing import Any, BinaryIO, TextIO

from bot.ai.advice import Reason
from bot.engine.cards import each, write_cards
from bot.engine.views import SeatView
from bot.levels import Level
from bot.records import BadRecord, read_record

MAX_LINE_BYTES = 64 * 1024

Adviser = Callable[[SeatView], dict[str, str]]
"""What to add to the answer for an unfinished record."""


def replay(records: BinaryIO, answers: TextIO, advise: Adviser | None = None) -> bool:
    """Returns whether every record was good."""
    all_good = True
    for number, line in enumerate(_bounded_lines(records), 1):
        try:
            answer = _answer(line, advise)
        except BadRecord as error:
            answer, all_good = {"error": error.on_line(number)}, False
        if answer:
            print(json.dumps(answer), file=answers, flush=True)
    return all_good


def adviser(level: Level, seed: int | None, *, explains: bool) -> Adviser:
    # Only advice needs these, and they are slow to import.
    from bot.ai import coaching
    from bot.ai.compiled import user_cache
    from bot.ai.computer_player import ComputerPlayer

    player = ComputerPlayer(cache=user_cache())

    def advise(view: SeatView) -> dict[str, str]:
        choice = player.choose(view, level, seed)
        advice = {"advice": write_cards(choice)}
        if explains:
            advice["why"] = _in_english(coaching.explain(player, view, choice=choice))
        return advice

    return advise


def _in_english(reason: Reason) -> str:
    from bot.ui.screens.reasons import why

    return why(reason, write_cards, lambda seat: f"Seat {seat}")


def _bounded_lines(records: BinaryIO) -> Iterator[bytes]:
    """An overlong line is handed over cut short, so its refusal need not wait for its end."""
    while line := records.readline(MAX_LINE_BYTES + len(b"\r\n")):
        yield line.rstrip(b"\r\n")
        while line and not line.endswith(b"\n"):
            line = records.readline(MAX_LINE_BYTES)


def _answer(line: bytes, advise: Adviser | None) -> dict[str, Any] | None:
    if len(line) > MAX_LINE_BYTES:
        raise BadRecord(f"longer than {MAX_LINE_BYTES // 1024} KiB")
    try:
        text = line.decode("utf-8-sig").strip()
    except UnicodeDecodeError:
        raise BadRecord("not UTF-8 text; save the file as UTF-8") from None
    if not text:
        return None

    round_ = read_record(text)
    if round_.public.is_over:
        return {"points": round_.public.points}
    view = round_.view(round_.public.to_move[0])
    answer = {"turn": view.seat, "legal": write_cards(each(view.legal))}
    return answer | advise(view) if advise else answer
