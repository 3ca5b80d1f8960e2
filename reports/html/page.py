"""Filling the page's template from some answers."""

import re
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from reports.html.exhibits import download
from reports.html.glossary import Glossary
from reports.html.sections import sections_of
from reports.html.sources import Source, Topic
from reports.text.escaping import printable
from reports.text.games import bouts_of, outcome
from reports.text.rules import THE_GAME, about
from simulator.game.notation import with_signs

MARK = '<meta name="generator" content="durak-sim">'


def page(sources: Sequence[Source], topics: Sequence[Topic]) -> str:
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
    players = {(e.label, e.source_hash): e for source in sources for e in source.players}
    colours = tuple(dict.fromkeys(label for label, _ in players))
    variants = {(rules.name, rules): rules for source in sources for rules in source.variants}
    game = sources[0].sample_game
    return templates.get_template("report.html").render(
        sources=sources,
        sections=sections_of(sources, topics, colours),
        explain=Glossary().new_terms_in,
        games=sum(source.games for source in sources),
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
