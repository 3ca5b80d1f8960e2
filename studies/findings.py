"""Regenerates docs/findings.md, its charts and the README's headlines from the study files here."""

import re
import shutil
from dataclasses import replace
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from runs import HERE, RESULTS, played

import durak
from durak.questions.skill import weak_half_loses
from durak.questions.tips import shipped
from reports.text.names import name_of
from reports.text.numbers import plus_minus
from simulator.game.house_rules import load_rules
from simulator.stats.intervals import Estimate

DOCS = HERE.parent / "docs"
HEADLINES = r"(?<=headlines\.md\.j2\. -->\n)(.*)(?=<!-- End of the headlines)"
CHARTS = {"five": "panel", "best_rules": "fairness_and_skill"}


def rows(study: str, table: str = "", **where: Any) -> list[Any]:
    found = played(study).tables[table] if table else played(study).table
    for column, value in where.items():
        found = found[found[column] == value]
    return list(found.to_dict("records"))


def estimate(row: Any, column: str) -> Estimate:
    stem = column if f"{column}_low" in row else column.rpartition("_")[0]
    return Estimate(row[column], row[f"{stem}_low"], row[f"{stem}_high"])


def figure(study: str, column: str, table: str = "", **where: Any) -> Estimate:
    (row,) = rows(study, table, **where)
    return estimate(row, column)


def level(
    study: str, variant: str, measure: str, players: int = 2, who: str = "master"
) -> Estimate:
    """A measure of a comparison under one of its variants. An edge is turned into a loss share."""
    compared = rows(study, "panel", measure=measure, players=players, strategy=who)
    if measure == "mean_bouts" and who == "master" and "without_stalls" in played(study).tables:
        compared = rows(study, "without_stalls", measure=measure, players=players) or compared
    row = next(each for each in compared if variant in (each["variant"], each["base"]))
    found = estimate(row, "value" if row["variant"] == variant else "base_value")
    fair = 1 / load_rules(variant).sides(players)
    return found.negated().shifted(fair) if measure.endswith("_edge") else found


def first_seat(study: str, variant: str) -> Estimate:
    """Its loss share, in a study of `run`."""
    played(study)
    table = durak.show(RESULTS / study, by="seat").table
    (row,) = table[(table.variant == variant) & (table.seat == 1)].to_dict("records")
    return estimate(row, "loss_share")


def tips(variant: str, table: str) -> list[Any]:
    return list(durak.show(shipped.FOLDER / variant).tables[table].to_dict("records"))


def measured(page: str, row: str) -> str:
    """A benchmark's figure, from the one table of the manual that holds it."""
    text = (DOCS / page).read_text(encoding="utf-8")
    (found,) = re.findall(rf"^\| {re.escape(row)}[^|]*\| ([^|]+) \|", text, re.MULTILINE)
    return str(found)


def rendered(template: str) -> str:
    templates = Environment(
        loader=FileSystemLoader(HERE),
        undefined=StrictUndefined,
        keep_trailing_newline=True,
        line_statement_prefix="%%",
    )
    templates.filters["share"] = lambda found: plus_minus(found, 1)
    templates.filters["bouts"] = lambda found: plus_minus(found, 1, scale=1)
    templates.filters["whole"] = lambda found: f"{found.value * 100:.0f}"
    templates.filters["in_prose"] = lambda name: name_of(replace(load_rules(name), name=name))
    helpers = (rows, estimate, figure, level, first_seat, tips, weak_half_loses, measured)
    page = templates.get_template(template).render({each.__name__: each for each in helpers})
    return re.sub(r"\|\n(?=[^|\n])", "|\n\n", page)  # A loop swallows the line after its table.


def write_headlines() -> None:
    readme = HERE.parent / "README.md"
    before, _, after = re.split(HEADLINES, readme.read_text(encoding="utf-8"), flags=re.DOTALL)
    readme.write_text(before + rendered("headlines.md.j2") + after, encoding="utf-8")


if __name__ == "__main__":
    (DOCS / "findings.md").write_text(rendered("findings.md.j2"), encoding="utf-8")
    write_headlines()
    durak.show(shipped.FOLDER / "classic").figures["takes"].savefig(DOCS / "charts" / "takes.png")
    for study, chart in CHARTS.items():
        shutil.copy(RESULTS / study / f"{chart}.png", DOCS / "charts")
