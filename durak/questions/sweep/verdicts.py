"""A sweep's recommendation in words, and the command that confirms it."""

from collections.abc import Iterator

from durak.questions.measures import DRAWS, STALLS, Measure
from durak.questions.sweep.ranking import Candidate, Limits, Ranking
from durak.questions.sweep.rows import MEASURES, SweepRow
from reports.answer import Finding
from reports.text.names import capital, name_of, where
from reports.text.numbers import players_in_words, roughly, too_few, whole
from simulator.players.player import Player
from simulator.shell import Command, as_argument, command_text
from simulator.stats.moments import FEWEST_DEALS
from simulator.words import counted, joined

MANY = {DRAWS.name: 0.05, STALLS.name: 0.01}  # From here on, a player would mind.
MOST_NAMED = 4


def findings(ranking: Ranking, limits: Limits) -> Iterator[Finding]:
    """The first is the answer."""
    players = players_in_words((row.setting.players for row in ranking.order[0].rows), "and")
    field = counted(ranking.allowed, "rule set") + " within the limits" * bool(limits)
    silent = [each for each in ranking.order if not each.has(ranking.measures[0])]
    if ranking.deals < FEWEST_DEALS:
        yield too_few(ranking.deals)
    elif best := ranking.recommended:
        yield _on_the_best(best, ranking, players, field)
        yield from _warnings(best)
    elif ranking.best:
        yield from _on_a_tie(ranking, players, field)
    elif len(silent) < len(ranking.order):
        yield Finding("No rule set for {players} keeps to the limits.", players=players)
        for measure in map(MEASURES.__getitem__, limits):
            figures = (each.worst(measure.name).figures[measure.name] for each in ranking.order)
            least = whole(min(figures, key=lambda each: each.value), measure.scale)
            yield Finding("At best, {label} come to {least}.", label=measure.label, least=least)
    if silent:
        template = "{name} counted nothing in {names}, which cannot be ranked by it."
        yield Finding(template, name=ranking.measures[0].name, names=_names(silent, ranking))
    if ranking.left_out:
        template = "{names} cannot seat so many players, and {are} not ranked."
        are = "are" if ranking.left_out[1:] else "is"
        yield Finding(template, names=capital(_names(ranking.left_out, ranking)), are=are)


def _names(candidates: list[Candidate], ranking: Ranking) -> str:
    has_decks = len({each.setting.deck for each in (*ranking.order, *ranking.left_out)}) > 1
    names = [
        name_of(each.setting.rules) + f" with {each.setting.deck} cards" * has_decks
        for each in candidates
    ]
    if len(names) > MOST_NAMED:
        names[MOST_NAMED - 1 :] = [f"{len(names) - MOST_NAMED + 1} others"]
    return joined(names)


def _on_the_best(best: Candidate, ranking: Ranking, players: str, field: str) -> Finding:
    first, second = ranking.measures
    rivals = ranking.order[1 : ranking.allowed]
    if not rivals:
        template = "For {players}, play {name}: it is the only one that {qualifies}."
    elif all(best.is_ahead_of(each, first) for each in rivals):
        template = "For {players}, play {name}: it is {first} of the {field}."
    else:
        template = "For {players}, play {name}: of the {field}, it is {second} among {first}."
    words = {"first": first.superlative, "second": second.superlative}
    words["qualifies"] = (
        "keeps to the limits" if any(each.has(first) for each in ranking.order[1:]) else "is ranked"
    )
    return Finding(template, 0, players=players, name=_names([best], ranking), field=field, **words)


def _on_a_tie(ranking: Ranking, players: str, field: str) -> Iterator[Finding]:
    (first, second), tied = ranking.measures, ranking.best
    yield Finding(
        "For {players}, {names} tie as {first} of the {field}.",
        players=players,
        names=_names(tied, ranking),
        first=first.superlative,
        field=field,
    )
    if are_one_game(tied):
        yield Finding("Their differences never come into play with {players}.", players=players)
        return
    for each in tied:
        if all(each is other or each.is_ahead_of(other, second) for other in tied):
            template = "Of those, {name} is {second}."
            yield Finding(template, name=_names([each], ranking), second=second.superlative)
    figures = [each.badness(first) for each in tied]
    shortfall = 2 * max(each.margin / first.least_felt(abs(each.value)) for each in figures)
    if shortfall > 1:
        games = roughly(2 * ranking.deals * max(2, shortfall**2))
        yield Finding("About {games} games for each might tell them apart.", games=games)


def on_a_range(rows: list[SweepRow], measure: Measure) -> Finding:
    if not (known := [row for row in rows if row.figures[measure.name].is_known]):
        return Finding("{name} counted nothing under any of these rules.", name=measure.name)
    least, most = (
        pick(known, key=lambda row: row.figures[measure.name].value) for pick in (min, max)
    )
    return Finding(
        "{name} ranges from {least} {where_least} to {most} {unit} {where_most}.",
        name=measure.in_prose,
        unit=measure.unit,
        least=measure.figure(least.figures[measure.name].value),
        most=measure.figure(most.figures[measure.name].value),
        where_least=where([least.setting]),
        where_most=where([most.setting]),
    )


def are_one_game(candidates: list[Candidate]) -> bool:
    games = {
        tuple(
            (row.setting.rules.in_effect(row.setting.players), row.setting.deck)
            for row in each.rows
        )
        for each in candidates
    }
    return len(games) == 1


def _warnings(best: Candidate) -> Iterator[Finding]:
    for column, many in MANY.items():
        if (row := best.worst(column)).figures[column].value >= many:
            yield Finding(
                "Beware of its {label}: {figure} with {players}, which {flag} can limit.",
                players=players_in_words([row.setting.players]),
                label=MEASURES[column].label,
                figure=whole(row.figures[column]),
                flag=f"--max-{MEASURES[column].heading.lower()}",
            )


def confirmation(base: Candidate, others: list[Candidate], strong: Player) -> Command | None:
    """Compares them at the first other's deck, or else compares the decks."""
    (rules, deck, _), counts = others[0].setting, [row.setting.players for row in others[0].rows]
    variants = dict.fromkeys(each.setting.rules for each in (base, *others))
    dealt = [each for each in variants if not any(each.obstacle(deck, count) for count in counts)]
    if are_one_game([base, *others]):
        return None
    if base.setting.rules != rules and len(dealt) > 1:
        words = [*(as_argument(each.spec) for each in dealt), "--deck", str(deck)]
    elif base.setting.deck != deck:
        decks = dict.fromkeys(str(each.setting.deck) for each in (base, *others))
        words = [as_argument(rules.spec), "--vary", f"deck={','.join(decks)}"]
    else:
        return None
    words += ["--players", ",".join(map(str, counts))]
    words += ["--strong", strong.spec] if strong.is_learned and strong.spec != "master" else []
    return command_text("compare", *words, "--learn")
