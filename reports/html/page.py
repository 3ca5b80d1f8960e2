"""Filling the page's template from stored runs."""

import re
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from reports.html.exhibits import download
from reports.html.glossary import Glossary
from reports.html.sections import sections_of
from reports.runs.opened import OpenedRun
from reports.text.escaping import printable
from reports.text.games import bouts_of, outcome
from reports.text.rules import THE_GAME, about
from simulator.game.notation import with_signs

MARK = '<meta name="generator" content="durak-sim">'


def page(runs: Sequence[OpenedRun]) -> str:
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    templates.globals |= {"about": about, "with_signs": with_signs}
    templates.globals |= {"download": download, "cards_apart": cards_apart}
    players = {(e.label, e.source_hash): e for run in runs for e in run.study.strategies}
    colours = tuple(dict.fromkeys(label for label, _ in players))
    variants = {(rules.name, rules): rules for run in runs for rules in run.study.grid.variants}
    game = runs[0].stored.sample_game
    return templates.get_template("report.html").render(
        runs=runs,
        sections=sections_of(runs, colours),
        explain=Glossary().new_terms_in,
        games=sum(job.games for run in runs for job in run.study.jobs(run.stored.tallies)),
        the_game=THE_GAME,
        variants=variants.values(),
        players=players.values(),
        game=game,
        bouts=list(bouts_of(game)),
        outcome=outcome(game),
        version=version("durak-sim"),
    )


def cards_apart(text: str) -> list[tuple[str, str]]:
    """A sentence as runs of words, each with the card that follows it."""
    return re.findall(r"(.*?)((?:10|[2-9JQKA])[♣♦♥♠]|$)", text)
