"""The sentences of a comparison: its headline, and the notes under its scorecard."""

from collections.abc import Iterator

from durak.questions.comparison import Comparison, Opinion
from durak.questions.measures import FAIRNESS, FELT_SHARE_OF_SKILL, SKILL
from durak.questions.scorecard import THE_SAME, UNCLEAR, Score, Scoring
from reports.answer import Finding
from reports.text.names import capital, name_of, where
from reports.text.numbers import roughly, too_few, whole
from reports.text.players import are_strong, computer_players
from simulator.game.shapes import shapes_in_words
from simulator.stats.moments import FEWEST_DEALS
from simulator.words import NUMBER_WORDS, joined

_STANDINGS = {"fairer": "fairer than", "less fair": "less fair than", THE_SAME: "as fair as"}
_UNCLEAR = "These games are too few to tell whether {variants} {are} fairer than {base} {where}"
# By whether fairness is unclear, and whether another change is told.
_HEADLINES = {
    (False, False): "{Variants} {are} {standing} {base} {where}{who}.",
    (False, True): "{Variants} {are} {standing} {base} {where}, and {change}{who}.",
    (True, False): _UNCLEAR + ".",
    (True, True): _UNCLEAR + ", but {change}{who}.",
}


def headline(scoring: Scoring) -> Iterator[Finding]:
    """It tells the clear changes in fairness, or else what is unclear, or else that all is even."""
    deals = max(each.moments.deals for each in scoring.comparisons)
    if deals < FEWEST_DEALS and not all(each.is_same_game for each in scoring.comparisons):
        yield too_few(deals)
        return
    scores = [each for each in scoring.scores if each.measure is FAIRNESS]
    idle = [
        name
        for name in scoring.variants
        if all(s.comparison.is_idle for s in _scores(scoring, name))
    ]
    scores = [each for each in scores if each.comparison.names[1] not in idle]
    clear = [each for each in scores if each.word in FAIRNESS.words]
    groups: dict[object, list[Score]] = {}
    for each in clear or [each for each in scores if each.word == UNCLEAR] or scores:
        alike = [
            s for s in clear if (s.word, s.comparison.names) == (each.word, each.comparison.names)
        ]
        groups.setdefault((each.word, scoring.where(alike) if alike else ""), []).append(each)
    yield from (_on_fairness(told, scoring, is_alone=len(groups) == 1) for told in groups.values())
    yield from (_on_an_idle_rule(_scores(scoring, name), scoring) for name in idle)


def _scores(scoring: Scoring, variant: str) -> list[Score]:
    return [each for each in scoring.scores if each.comparison.names[1] == variant]


def _on_fairness(told: list[Score], scoring: Scoring, is_alone: bool) -> Finding:
    """A lone variant's sentence adds its largest other change, if that holds at every table."""
    word, variants = told[0].word, list(dict.fromkeys(each.comparison.names[1] for each in told))
    is_alone = is_alone and not variants[1:]
    largest = _largest_change(_scores(scoring, variants[0])) if is_alone else []
    is_disputed = any(each.ours in told + largest for each in scoring.disputes)
    is_agreed = len(scoring.opinions) > 1 and not is_disputed
    facts = {
        "variants": joined(variants),
        "Variants": capital(joined(variants)),
        "are": "are" if variants[1:] else "is",
        "base": scoring.comparisons[0].names[0],
        "where": f"{_game_of_decks(scoring.comparisons[0])}{scoring.where(told)}",
        "standing": _STANDINGS.get(word),
        "who": "" if is_agreed else f", when {_who(scoring)} play every seat",
    }
    weight = max(each.weight for each in told + largest) * bool(word in FAIRNESS.words or largest)
    clauses = largest[0].measure.clauses if largest else None
    change = clauses[largest[0].change.value < 0] if clauses else ""
    return Finding(_HEADLINES[word == UNCLEAR, bool(change)], weight, change=change, **facts)


def _who(scoring: Scoring) -> str:
    strong = scoring.opinions[0].strong
    return computer_players([strong]) if are_strong([strong]) else f"copies of {strong.label}"


def _game_of_decks(comparison: Comparison) -> str:
    return f"in {name_of(comparison.base.rules)} " if comparison.is_of_decks else ""


def _largest_change(scores: list[Score]) -> list[Score]:
    """Its score at each table."""
    by_measure: dict[str, list[Score]] = {}
    for each in scores:
        if each.measure.clauses and (each.measure is not SKILL or each.comparison.measures_skill):
            by_measure.setdefault(each.measure.name, []).append(each)
    felt = [
        its
        for its in by_measure.values()
        if its[0].word in its[0].measure.words and len({each.word for each in its}) == 1
    ]
    return max(felt, key=lambda its: min(each.weight for each in its), default=[])


def _on_an_idle_rule(scores: list[Score], scoring: Scoring) -> Finding:
    base, other = (comparison := scores[0].comparison).names
    if comparison.is_same_game:
        return Finding("{other} is the same game as {base}.", other=capital(other), base=base)
    return Finding(
        "{other} is just as fair as {base} {where}, since its change never came into play.",
        other=capital(other),
        base=base,
        where=scoring.where(scores),
    )


def on_the_panel(scoring: Scoring) -> Finding:
    first, *others = (opinion.strong for opinion in scoring.opinions)
    games = {
        setting.title: each.moments.deals * each.games_a_deal
        for each in scoring.comparisons
        for setting in (each.base, each.setting)
    }
    names = joined(each.label for each in others) if others else ""
    if others[1:] and are_strong([first]) and not any(each.is_learned for each in others):
        names = f"{NUMBER_WORDS[len(others)] if len(others) < 10 else 'many'} simpler ones"
    words = (each.word for scores in scoring.by_member for each in scores)
    if not others:
        template = "{Who} played {games} games, and other players may find otherwise."
    elif scoring.disputes:
        template = "{Who} played {games} games, and {others} {agree} except at a *."
    elif UNCLEAR in words:
        template = "{Who} played {games} games, too few to tell whether {others} would agree."
    else:
        template = "{Who} played {games} games, and {others} {agree}."
    return Finding(
        template,
        who=_who(scoring),
        games=roughly(sum(games.values())),
        others=names,
        agree="agree" if others[1:] else "agrees",
    )


def cautions(scoring: Scoring) -> Iterator[Finding]:
    strong = scoring.opinions[0].strong.label
    for variant in scoring.variants:
        scores = [each for each in _scores(scoring, variant) if each.measure is SKILL]
        base, rules = scores[0].comparison.base.rules, scores[0].comparison.setting.rules
        idle = [each for each in scores if each.comparison.is_idle]
        if 0 < len(idle) < len(scores):
            yield _on_an_idle_rule(idle, scoring)
        changed = sorted(set(rules.leads) ^ set(base.leads))
        if unused := [
            s for s in changed if not any(each.comparison.times_led(s) for each in scores)
        ]:
            template = "{who} never led {shapes}, so these games say nothing about that rule."
            yield Finding(template, who=strong, shapes=shapes_in_words(unused, "or"))
        if rules.later_lead != base.later_lead:
            yield Finding("Who leads later games matters only in an evening, which series plays.")
        if (rules.first_lead == "lowest_trump") != (base.first_lead == "lowest_trump"):
            yield Finding(
                "Starting with the lowest trump evens the seats only by letting the deal pick the "
                "first leader, who then also holds a trump."
            )
    yield from scoring.on_a_weak_strong_player()


def on_skill(opinion: Opinion) -> Finding | None:
    """How the base rewards skill, from the fewest players to the most, if that clearly falls."""
    first_game = opinion.comparisons[0].setting.game
    of_variant = [each for each in opinion.comparisons if each.setting.game == first_game]
    few, many = of_variant[0], of_variant[-1]
    keen, blunt = (each.shown(SKILL)[0] for each in (few, many))
    if keen.less(blunt).low <= 0:
        return None
    return Finding(
        "Weak play costs {keen} games in 100 {where}, but only {blunt} with {most} players.",
        (keen.value - blunt.value) / keen.value / FELT_SHARE_OF_SKILL,
        keen=whole(keen),
        blunt=whole(blunt),
        where=where([few.base]),
        most=NUMBER_WORDS[many.base.players],
    )
