"""A result as Jupyter shows it: the verdict, the charts and the tables."""

from base64 import b64encode
from html import escape

import pandas as pd

from reports.answer import Answer, Chart, Sheet
from reports.render.charts import png


def notebook_html(answer: Answer) -> str:
    seed = [] if answer.seed is None else [f"Seed: {answer.seed}"]
    card = answer.scorecard
    return "\n".join(
        [
            f"<h3>{escape(answer.title)}</h3>",
            *(f"<p><b>{escape(line)}</b></p>" for line in answer.verdict.splitlines() if line),
            *map(_table, card.sheets() if card else ()),
            *(f"<p>{escape(line)}</p>" for line in (card.notes if card else ())),
            *(f"<p>{escape(line)}</p>" for line in [*answer.preface, *seed]),
            *map(_picture, answer.charts),
            *map(_table, answer.shown_sheets),
            *(f"<p>{escape(line)}</p>" for line in answer.afterword),
        ]
    ).replace("$", "<span>$</span>")  # Jupyter would read a pair of them as a formula.


def _picture(chart: Chart) -> str:
    source = f"data:image/png;base64,{b64encode(png(chart)).decode()}"
    title = escape(chart.title).replace("$", "&#36;")
    return f'<img src="{source}" alt="{title}" width="700">'


def _table(sheet: Sheet) -> str:
    frame = pd.DataFrame([row for row in sheet.rows if row], columns=sheet.header)
    return f"<h4>{escape(sheet.title)}</h4>{frame.to_html(index=False, border=0)}"
