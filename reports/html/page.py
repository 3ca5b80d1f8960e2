"""Filling the page's template from some answers."""

import re
from collections.abc import Sequence
from functools import partial
from importlib.metadata import version
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from reports.html.contents import ReportedRun, SampleGame, Section
from reports.html.exhibits import download, exhibit_of
from reports.text.escaping import printable
from reports.text.games import told_bouts, trumps_told
from reports.text.names import capital, games_named, name_of
from reports.text.numbers import roughly
from reports.text.rules import about, the_game
from simulator.game.notation import card_names, suit_sign
from simulator.game.rules import PRESETS, Rules
from simulator.shell import Command
from simulator.words import capitalised

MOST_FINDINGS = 5
MOST_VARIANTS_DESCRIBED = 12
_TERMS = {
    r"\bbouts?\b": "A bout is one attack with its defence.",
    r"\bstall": "A stall is a game in which the cards only go round; those still in "
    "share the loss.",
    r"\bmaster\b": "master is a computer player that learned the game by playing itself.",
    r"±": "The figure after ± is how far luck may have moved a result.",
    r"\bElo\b": "An Elo rating ranks players as in chess.",
    r"[Ee]xtra losses": "Extra losses are those beyond a fair share, or beyond a better player's.",
}


def page(
    title: str | None,
    sections: Sequence[Section],
    sources: Sequence[ReportedRun],
    sample: SampleGame | None,
) -> str:
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) in (str, Command) else value,
    )
    helpers = (
        about,
        capital,
        capitalised,
        cards_apart,
        download,
        name_of,
        card_names,
        suit_sign,
        trumps_told,
        told_bouts,
    )
    templates.globals |= {helper.__name__: helper for helper in helpers}
    templates.globals["anchor_of"] = partial(_anchor_of, sections)
    templates.tests["command"] = lambda line: isinstance(line, Command)
    colours = tuple(dict.fromkeys(player.label for each in sources for player in each.players))
    casts = (source.answer.cast.rows for source in sources if source.answer.cast)
    variants = [*{(r.name, r): r for source in sources for r in source.variants}.values()]
    games = sum(source.games for source in sources)
    return templates.get_template("report.html").render(
        title=title or f"{capital(games_named(variants))}: what {roughly(games)} games show",
        findings=[] if sections[0].scorecard else _headlines(sections),
        sections=sections,
        exhibits_of=lambda charts, number: [exhibit_of(each, number, colours) for each in charts],
        explain=Glossary().new_terms_in,
        the_game=the_game(variants),
        variants=_worth_describing(variants),
        rule_files={rules.file_text: rules for rules in variants if rules.file_text}.values(),
        players=list(dict.fromkeys(tuple(row) for rows in casts for row in rows)),
        sample=sample,
        sources=sources,
        games=games,
        version=version("durak-sim"),
    )


def _anchor_of(sections: Sequence[Section], chart: str, number: int) -> str:
    """Of a scorecard's chart, which is in its own section or in one of those that it adds."""
    for place, section in enumerate(sections[number - 1 :], number):
        if place > number and section.scorecard:
            break
        if any(each.name == chart for each in section.charts):
            return f"{chart}-{place}"
    return f"{sections[number - 1].charts[0].name}-{number}"


def _headlines(sections: Sequence[Section]) -> list[tuple[int, str]]:
    """The findings that a player would feel most, each with the number of its section."""
    offered = [(n, each) for n, section in enumerate(sections, 1) for each in section.findings]
    offered.sort(key=lambda entry: -entry[1].weight)
    return [(number, str(finding)) for number, finding in offered[:MOST_FINDINGS]]


def _worth_describing(variants: list[Rules]) -> list[Rules]:
    """The many variants of a sweep are described by their names, so only their bases need more."""
    if len(variants) <= MOST_VARIANTS_DESCRIBED:
        return variants
    return [*dict.fromkeys(rules if rules.file else PRESETS[rules.base] for rules in variants)]


def cards_apart(text: str) -> list[tuple[str, str]]:
    """A sentence as runs of words, each with the card that follows it."""
    return re.findall(r"(.*?)((?:10|[2-9JQKA])[♣♦♥♠]|$)", text)


class Glossary:
    def __init__(self) -> None:
        self._unexplained = dict(_TERMS)

    def new_terms_in(self, text: str, is_folded: bool = False) -> str:
        """A reader may never open a fold, so what is explained there will be explained again."""
        used = {term: words for term, words in self._unexplained.items() if re.search(term, text)}
        if not is_folded:
            self._unexplained = {
                t: words for t, words in self._unexplained.items() if t not in used
            }
        return " ".join(used.values())
