"""The one kind of result that the Python API returns."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

import pandas as pd

from durak.inputs.option import Options
from durak.storage.folder import Folder
from reports.answer import Answer
from reports.render.formats import as_terminal_text
from simulator.errors import switched_on

if TYPE_CHECKING:  # matplotlib is slow to import, so that waits for the first chart.
    from matplotlib.figure import Figure


class _Figures(Mapping[str, "Figure"]):
    def __init__(self, answer: Answer) -> None:
        self._charts = {chart.name: chart for chart in answer.charts}
        self._drawn: dict[str, Figure] = {}

    def __getitem__(self, name: str) -> "Figure":
        from reports.render.charts import draw

        if name not in self._drawn:
            self._drawn[name] = draw(self._charts[name])
        return self._drawn[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._charts)

    def __len__(self) -> int:
        return len(self._charts)

    def __repr__(self) -> str:
        return f"<figures: {', '.join(self)}>"


class Result:
    """Tables, charts and a verdict. Printing it gives what the command would show.

    The questions make it; its constructor is not for users.
    """

    def __init__(self, answer: Answer, folder: Folder | None = None) -> None:
        self._answer = answer
        self._folder = folder  # Where its tables and charts have yet to be saved.
        self._figures = _Figures(answer)

    @property
    def table(self) -> pd.DataFrame:
        """The main table, which is what CSV and JSON print. Rates are fractions."""
        return self._answer.table

    @property
    def tables(self) -> Mapping[str, pd.DataFrame]:
        """Every table by name."""
        return self._answer.tables

    @property
    def figures(self) -> Mapping[str, "Figure"]:
        """matplotlib figures by name, each drawn when first asked for."""
        return self._figures

    @property
    def verdict(self) -> str:
        """The answer in plain words."""
        return self._answer.verdict

    @property
    def seed(self) -> int | None:
        """The seed that gives this result again."""
        return self._answer.seed

    @property
    def notes(self) -> list[str]:
        """Remarks on the run, such as skipped tables and its speed."""
        return self._answer.notes

    @property
    def finished(self) -> bool:
        """False for a stored run that was stopped before its last game."""
        return self._answer.is_finished

    def __repr__(self) -> str:
        return as_terminal_text(self._answer)

    def _repr_html_(self) -> str:
        from reports.render.notebook import notebook_html

        return notebook_html(self._answer)


def result_of(answer: Answer, asked: Options, folder: Folder | None = None) -> Result:
    """A command that has no `all` gives the background after its tables."""
    if asked.settled.get("all"):
        return Result(answer.in_full(), folder)
    if "all" not in asked.settled:
        answer = replace(answer, afterword=[*answer.afterword, *answer.background], background=[])
    if answer.details or answer.background:
        answer.notes.append(f"{switched_on('all')} prints every figure and explanation.")
    return Result(answer, folder)


def answer_of(result: Result) -> Answer:
    return result._answer


def save_files(result: Result) -> None:
    if folder := result._folder:
        with folder.held():
            result.notes.extend(folder.save(result._answer))
        result._folder = None
