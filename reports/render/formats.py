"""One renderer for each format."""

import json
import re
from collections.abc import Callable
from io import StringIO
from typing import Literal

import pandas as pd
from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from reports.answer import Answer, Sheet
from reports.text.escaping import for_markdown, for_spreadsheet, printable
from reports.text.wrapping import line_width, wrapped

GAP = 2  # Between columns.
NARROWEST_NAME = 12
DECIMALS = 10  # Far finer than any interval, and coarse enough that machines agree.


def _seed(answer: Answer) -> list[str]:
    return [] if answer.seed is None else [f"Seed: {answer.seed}"]


def as_terminal_text(answer: Answer) -> str:
    parts = [wrapped(answer.title), wrapped(answer.verdict)]
    if card := answer.scorecard:
        parts += [*map(_terminal_sheet, card.sheets()), _lines(card.notes)]
    parts += [_lines(answer.preface), *map(_terminal_sheet, answer.shown_sheets)]
    return "\n\n".join(filter(None, [*parts, _lines(answer.afterword), *_seed(answer)])) + "\n"


def _lines(texts: list[str]) -> str:
    return "\n".join(map(wrapped, texts)).strip("\n")


def _terminal_sheet(sheet: Sheet) -> str:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    widths = _column_widths(sheet)
    for place, (name, width) in enumerate(zip(sheet.header, widths, strict=True)):
        justify: Literal["left", "right"] = "left" if _has_words(sheet, place) else "right"
        table.add_column(Text(_folded(name, width)), justify=justify, overflow="fold", width=width)
    for row in sheet.rows:
        table.add_row(
            *(Text(_folded(cell, width)) for cell, width in zip(row, widths, strict=False))
        )
    room = sum(widths) + GAP * len(widths)
    console = Console(file=StringIO(), width=room, color_system=None, force_jupyter=False)
    with console.capture() as capture:
        console.print(table)
    lines = [wrapped(sheet.title), *map(str.rstrip, capture.get().splitlines())]
    return "\n".join(lines).lstrip("\n")


def _has_words(sheet: Sheet, column: int) -> bool:
    return column < sheet.labels or (sheet.has_remarks and column == len(sheet.header) - 1)


def _column_widths(sheet: Sheet) -> list[int]:
    """Where space is short the longest names fold, in headings and labels. Figures stay whole.

    rich can fit a table by itself, but it narrows the widest column even if that splits figures.
    """
    widths, least = [], []
    for place, name in enumerate(map(printable, sheet.header)):
        longest = max((cell_len(printable(row[place])) for row in sheet.rows if row), default=0)
        heading = max([min(cell_len(name), NARROWEST_NAME), *map(cell_len, name.split())])
        widths.append(max(longest, heading))
        word = min(NARROWEST_NAME, max(map(cell_len, name.split()), default=0))
        narrowest = NARROWEST_NAME if place < sheet.labels else max(longest, word)
        least.append(min(widths[-1], narrowest))
    while sum(widths) + GAP * (len(widths) - 1) > line_width() and widths != least:
        foldable = (place for place, width in enumerate(widths) if width > least[place])
        # The heading of a figure folds first, since that costs one line for the whole table.
        widths[max(foldable, key=lambda place: (place >= sheet.labels, widths[place]))] -= 1
    return widths


def _folded(text: str, width: int) -> str:
    """A name such as `classic:hand_size=4` breaks best after a colon or an equals sign."""
    lines = [""]
    for piece in re.split(r"(?<=[:= ])", printable(text)):
        if lines[-1] and len(lines[-1] + piece.rstrip()) > width:
            lines.append("")
        lines[-1] += piece
    return "\n".join(map(str.rstrip, lines))


def markdown_sheet(sheet: Sheet) -> str:
    rule = ["---" if _has_words(sheet, place) else "---:" for place in range(len(sheet.header))]
    header, *rows = ([*map(for_markdown, row)] for row in [sheet.header, *sheet.rows] if row)
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, rule, *rows])


def as_markdown(answer: Answer) -> str:
    parts = [f"## {for_markdown(answer.title)}"]
    parts += map(for_markdown, answer.verdict.splitlines())
    if card := answer.scorecard:
        parts += [*map(markdown_sheet, card.sheets()), *map(for_markdown, card.notes)]
    parts += map(for_markdown, answer.preface)
    for sheet in answer.shown_sheets:
        parts += [sheet.title and f"### {for_markdown(sheet.title)}", markdown_sheet(sheet)]
    parts += map(for_markdown, answer.afterword)
    return "\n\n".join(filter(None, [*parts, *_seed(answer)])) + "\n"


def csv_text(table: pd.DataFrame) -> str:
    safe = table.round(DECIMALS)
    for column in safe.select_dtypes(exclude=["number", "bool"]):
        cells = safe[column].map(lambda cell: " ".join(cell) if isinstance(cell, list) else cell)
        safe[column] = cells.map(for_spreadsheet)
    return safe.to_csv(index=False, lineterminator="\n")


def csv_bytes(text: str) -> bytes:
    """Spreadsheets read UTF-8 as such only after a byte-order mark."""
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")


def as_json(answer: Answer) -> str:
    table = answer.table.round(DECIMALS)
    rows = table.astype(object).where(table.notna(), None).to_dict("records")
    return json.dumps(rows[0] if answer.is_one_row else rows, indent=1, allow_nan=False) + "\n"


RENDERERS: dict[str, Callable[[Answer], str]] = {
    "table": as_terminal_text,
    "csv": lambda answer: csv_text(answer.table),
    "json": as_json,
    "markdown": as_markdown,
}


def remarks(answer: Answer, format: str) -> list[str]:
    """What goes to standard error beside a format."""
    if format in ("csv", "json"):
        cautions = answer.scorecard.notes if answer.scorecard else []
        return [*answer.preface, answer.verdict, *cautions, *_seed(answer), *answer.notes]
    return [*answer.notes, *answer.next_steps]
