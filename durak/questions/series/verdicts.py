"""Evenings in a player's words. Each claim allows for all the settings that it was picked from."""

from collections.abc import Iterator, Sequence

from durak.questions.series.luck import SURE, Rivalry
from durak.questions.series.measures import FOOL_AGAIN, Evening
from reports.answer import Finding
from reports.text.names import where
from reports.text.numbers import plus_minus, roughly, whole
from simulator.words import joined


def _who(labels: Sequence[str]) -> str:
    """A long list of names would bury the answer."""
    if len(labels) == 1:
        return f"copies of {labels[0]}"
    return joined(labels) if len(labels) <= 5 else f"{len(labels)} strategies"


def games_until_sure(rivalry: Rivalry) -> str:
    """As a range, since a small lead leaves the number in wide doubt."""
    games = rivalry.games_until_sure
    return " to ".join(dict.fromkeys(map(roughly, (games.low, games.high))))


def on_luck(evenings: list[Evening], labels: Sequence[str]) -> Iterator[Finding]:
    """For the two most unequal strategies at the first setting, there and with the most players."""
    first = evenings[0]
    if not first.rivalries:
        yield Finding("How often the better player ends ahead was not recorded in this run.")
        return
    widest, claims = first.rivalries[0], sum(len(each.rivalries) for each in evenings)
    if widest.lead(claims).low <= 0:
        template = "These games do not show which of {who} is better {where}."
        yield Finding(template, who=_who(labels), where=where([first.setting]))
        return
    *_, last = (
        rivalry
        for each in evenings
        for rivalry in each.rivalries
        if (rivalry.better, rivalry.worse) == (widest.better, widest.worse)
        and each.setting.game == first.setting.game
        and rivalry.lead(claims).low > 0
    )
    for rivalry in [widest] if last is widest else [widest, last]:
        yield Finding(
            "{Where}, {better} ends ahead of {worse} in {ahead} evenings of 100, and behind in "
            "{behind}.",
            where=where([rivalry.setting]),
            better=labels[rivalry.better],
            worse=labels[rivalry.worse],
            ahead=whole(rivalry.ahead),
            behind=whole(rivalry.behind),
        )
        yield Finding(
            "There it takes {games} to be {sure:.0%} sure of being ahead.",
            sure=SURE,
            games="one game" if (games := games_until_sure(rivalry)) == "1" else f"{games} games",
        )


def on_the_fool(evenings: list[Evening], labels: Sequence[str]) -> Iterator[Finding]:
    settings, who = [each.setting for each in evenings], _who(labels)
    loser = "losing side" if all(each.rules.has_teams for each in settings) else "fool"
    clear = [each for each in evenings if each.excess_repeats(len(evenings)).excludes(0)]
    if not clear:
        template = "Among {who}, the {loser} loses again about as often as by chance {where}."
        yield Finding(template, who=who, loser=loser, where=where(settings))
    for word, sign in zip(FOOL_AGAIN.words, (1, -1), strict=True):
        if not (alike := [each for each in clear if sign * each.excess_repeats().value > 0]):
            continue
        most = max(alike, key=lambda each: abs(each.excess_repeats().value))
        yield Finding(
            "Among {who}, the {loser} loses again {word} often than by chance {where}.",
            abs(most.excess_repeats().value) / FOOL_AGAIN.felt,
            who=who,
            loser=loser,
            word=word,
            where=where([each.setting for each in alike], settings),
        )
        yield Finding(
            "{Where}, that happens {again} times in 100, against {chance:.0f} by chance.",
            where=where([most.setting]) if alike[1:] else "there",
            again=whole(most.measured[0].estimate),
            chance=most.measured[0].chance * 100,
        )
    if clear and len(labels) > 1:
        yield Finding("Unequal skill by itself makes repeats more likely, whoever deals.")


def on_who_plays(runs: Sequence[tuple[Evening, Sequence[str]]]) -> Finding:
    """From one setting of runs that differ only in their players."""
    excess = [evening.excess_repeats(len(runs)) for evening, _ in runs]
    depends = max(each.low for each in excess) > min(each.high for each in excess)
    figures = (
        f"{plus_minus(each, sign='+')} with {joined(labels)}"
        for each, (_, labels) in zip(excess, runs, strict=True)
    )
    return Finding(
        "Whether the fool stays the fool {depends} on who plays: of 100 fools {where}, this many "
        "more than by chance lose again: {figures}.",
        depends="depends" if depends else "does not clearly depend",
        where=where([runs[0][0].setting]),
        figures="; ".join(figures),
    )
