"""A sweep's recommendation in words.

Its ranges hold for all the rule sets at once, so picking the best does not flatter them.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from durak.questions import felt
from durak.questions.sweep.ranking import Candidate, Limits, Ranking
from durak.questions.sweep.rows import SweepRow
from reports.answer import Finding
from reports.text.names import capital, for_instance, name_of
from reports.text.numbers import at_most, players_in_words, roughly, too_few, whole
from simulator.game.rules import PRESETS
from simulator.players.player import Player
from simulator.shell import as_argument, command_text
from simulator.stats.moments import FEWEST_DEALS, critical_value
from simulator.words import counted, joined

MANY = {"draw_rate": 0.05, "stall_rate": 0.01}  # From here on, a player would mind.


class _Quality(NamedTuple):
    noun: str
    superlative: str


_QUALITIES = {
    "seat_gap": _Quality("fairness", "the fairest"),
    "skill_gap": _Quality("skill", "the most skilful"),
    "mean_bouts": _Quality("length", "the shortest"),
    "draw_rate": _Quality("draws", "the least drawn"),
    "stall_rate": _Quality("stalls", "the least stalled"),
    "first_lead_edge": _Quality("the first lead", "the fairest to the first leader"),
}
_FIGURES = {
    "mean_bouts": "a game lasts {} bouts",
    "draw_rate": "{} games in 100 are drawn",
    "stall_rate": "{} games in 100 stall",
}


def _figure(row: SweepRow, column: str) -> str:
    return _FIGURES[column].format(whole(row.figures[column], 1 if column == "mean_bouts" else 100))


def recommended(ranking: Ranking) -> Candidate | None:
    """None if nothing is within the limits, or if the games cannot tell any apart."""
    deals = min(row.moments.deals for each in ranking.order for row in each.rows)
    is_all_tied = len(ranking.tied_on_both) == ranking.allowed > 1
    return (
        ranking.order[0] if ranking.allowed and deals >= FEWEST_DEALS and not is_all_tied else None
    )


def findings(ranking: Ranking, limits: Limits) -> Iterator[Finding]:
    """The first is the answer."""
    first = ranking.order[0]
    if best := recommended(ranking):
        yield from _on_the_best(best, ranking, bool(limits))
        if ranking.tied_first == ranking.allowed > 1:
            yield _on_a_tie(best, ranking.columns[0], f" in {_QUALITIES[ranking.columns[0]].noun}")
        yield from _warnings(best)
    elif (deals := first.rows[0].moments.deals) < FEWEST_DEALS and len(ranking.order) == 1:
        yield Finding(too_few(deals, "how these rules play").removesuffix("."))
    elif ranking.allowed or deals < FEWEST_DEALS:
        yield _on_a_tie(first, "seat_gap", "")
    else:
        yield Finding(f"No rule set for {_counts(first)} keeps to the limits")
        for column in limits:
            rows = (each.worst(column) for each in ranking.order)
            nearest = min(rows, key=lambda row: row.figures[column].value)
            yield Finding(f"At best, {_figure(nearest, column)}")
    if left_out := ranking.left_out:
        others = f" and {counted(len(left_out) - 1, 'other')} are" if left_out[1:] else " is"
        name = capital(_name(left_out[0], ranking))
        yield Finding(f"{name}{others} not ranked, for lack of games with so many players")


def _counts(candidate: Candidate) -> str:
    return players_in_words((row.setting.players for row in candidate.rows), "and")


def _name(candidate: Candidate, ranking: Ranking) -> str:
    rules, deck, _ = candidate.setting
    has_decks = len({each.setting.deck for each in (*ranking.order, *ranking.left_out)}) > 1
    return name_of(rules) + (f" with {deck} cards" if has_decks else "")


def _on_the_best(best: Candidate, ranking: Ranking, has_limits: bool) -> Iterator[Finding]:
    first, second = (_QUALITIES[column].superlative for column in ranking.columns)
    second = f"among {second}" if ranking.tied_on_both[1:] else second
    field = counted(ranking.allowed, "rule set") + (" within the limits" if has_limits else "")
    why = f"it is {first} of the {field}"
    if ranking.allowed == 1:
        why = f"it is the only rule set ranked{' within the limits' if has_limits else ''}"
    elif ranking.tied_first == ranking.allowed:
        why = f"it is {second} of the {field}"
    elif ranking.tied_first > 1:
        why = f"of the {field}, {ranking.tied_first} tie as {first}, and it is {second} of those"
    yield Finding(f"For {_counts(best)}, play {_name(best, ranking)}", why)
    gap = at_most(best.badness("seat_gap").high)
    longest = max(best.rows, key=lambda row: row.figures["mean_bouts"].value)
    yield Finding(
        f"Allowing for luck, its worst seat loses at most {gap} more than its "
        f"best, and {_at(longest, best)}{_figure(longest, 'mean_bouts')}"
    )
    if rivals := ranking.tied_on_both[1:]:
        more = f" or {counted(len(rivals) - 1, 'other')}" if rivals[1:] else ""
        yield Finding(f"These games cannot tell it from {_name(rivals[0], ranking)}{more}")


def _at(row: SweepRow, candidate: Candidate) -> str:
    return f"{for_instance(row.setting, [row.setting])} " if candidate.rows[1:] else ""


def _warnings(best: Candidate) -> Iterator[Finding]:
    worst = {column: best.worst(column) for column in MANY}
    many = {c: row for c, row in worst.items() if row.figures[c].value >= MANY[c]}
    if many:
        figures = joined(f"{_at(row, best)}{_figure(row, column)}" for column, row in many.items())
        flags = joined(f"--max-{column.removesuffix('_rate')}s" for column in many)
        yield Finding(f"Beware that {figures}")
        yield Finding(f"You can put a limit on that with {flags}")


def _on_a_tie(candidate: Candidate, column: str, how: str) -> Finding:
    """It asks for the games that would show the least difference that a player feels."""
    row = candidate.rows[0]
    if column == "mean_bouts":
        finest, words = 1.0, "a bout"
    else:
        finest, words = felt.LOSS_SHARE, at_most(felt.LOSS_SHARE)
    if column == "seat_gap":  # Its own interval is lopsided, but its variance is about 2 / players.
        margin = critical_value(row.rivals) * math.sqrt(2 / row.setting.players / row.moments.deals)
    else:
        margin = candidate.badness(column).margin
    if (shortfall := math.hypot(margin, margin) / finest) <= 1:
        return Finding(f"These rule sets all tie{how}", f"they differ by less than {words}")
    games = 2 * row.moments.deals * shortfall**2
    return Finding(
        f"These games are too few to tell the rule sets apart{how}",
        f"about {roughly(games)} games for each would show a gap of {words}",
    )


def confirmation(ranking: Ranking, strong: Player) -> str:
    """The command that tries the recommendation against its preset and its closest rival."""
    if not (best := recommended(ranking)):
        return ""
    rules, deck, _ = best.setting
    others = [each.setting for each in ranking.order[1:]]
    rivals = [r for r in (PRESETS[rules.base], *(each.rules for each in others)) if r != rules]
    if rivals:
        close = [each.setting.rules for each in ranking.tied_on_both[1:2]]
        compared = dict.fromkeys([rivals[0], rules, *close])
        words = [*(as_argument(each.spec) for each in compared), "--deck", str(deck)]
    elif others:
        words = [as_argument(rules.spec), "--vary", f"deck={others[0].deck},{deck}"]
    else:
        return ""
    words += ["--players", ",".join(str(row.setting.players) for row in best.rows)]
    words += ["--strong", strong.spec] if strong.is_learned and strong.spec != "master" else []
    command = command_text("compare", *words, "--learn")
    return f"To confirm it with players who have learned these rules:\n{command}"
