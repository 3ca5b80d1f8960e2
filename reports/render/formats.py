"""One renderer for each format."""

import json
from collections.abc import Callable
from io import StringIO

import pandas as pd

from reports.answer import Answer, Sheet
from reports.text.escaping import for_markdown, for_spreadsheet, printable
from reports.text.wrapping import WIDTH, wrapped

SHORT_LABEL = 4
DECIMALS = 10  # Far finer than any interval, and coarse enough that machines agree.


def _closing(answer: Answer) -> list[str]:
    return [answer.verdict, *([] if answer.seed is None else [f"Seed: {answer.seed}"])]


def as_terminal_text(answer: Answer) -> str:
    opening = "\n".join(map(wrapped, [answer.title, *answer.preface]))
    parts = [opening, *map(_terminal_sheet, answer.sheets), *map(wrapped, _closing(answer))]
    return "\n\n".join(filter(None, parts)) + "\n"


def _terminal_sheet(sheet: Sheet) -> str:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for place, name in enumerate(sheet.header):
        is_label = place < sheet.labels
        longest = max((len(row[place]) for row in sheet.rows if row), default=0)
        # Where space is short long names fold, and the figures and short labels stay whole.
        is_whole = not is_label or longest <= SHORT_LABEL
        width = max(longest, *map(len, name.split()), min(len(name), 12))
        table.add_column(
            Text(printable(name)),
            justify="left" if is_label else "right",
            overflow="fold",
            width=width if is_whole else None,
            no_wrap=False,
        )
    for row in sheet.rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    console = Console(file=StringIO(), width=WIDTH, color_system=None, force_jupyter=False)
    with console.capture() as capture:
        console.print(table)
    lines = [wrapped(sheet.title), *map(str.rstrip, capture.get().splitlines())]
    return "\n".join(lines).lstrip("\n")


def markdown_sheet(sheet: Sheet) -> str:
    rule = ["---" if place < sheet.labels else "---:" for place in range(len(sheet.header))]
    header, *rows = ([*map(for_markdown, row)] for row in [sheet.header, *sheet.rows] if row)
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, rule, *rows])


def as_markdown(answer: Answer) -> str:
    parts = [f"## {for_markdown(answer.title)}", *map(for_markdown, answer.preface)]
    for sheet in answer.sheets:
        parts += [sheet.title and f"### {for_markdown(sheet.title)}", markdown_sheet(sheet)]
    return "\n\n".join(filter(None, [*parts, *map(for_markdown, _closing(answer))])) + "\n"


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
    is_data = format in ("csv", "json")
    return [*answer.preface, *_closing(answer), *answer.notes] if is_data else answer.notes
