"""Evenings in a player's words. Each claim allows for all the settings that it was picked from."""

from collections.abc import Iterator, Sequence

from durak.questions.series.luck import SURE, Rivalry
from durak.questions.series.measures import Evening
from reports.answer import Finding
from reports.text.names import for_instance, where
from reports.text.numbers import plus_minus, roughly, whole
from simulator.words import joined


def _playing(labels: Sequence[str]) -> str:
    """A long list of names would bury the answer."""
    if len(labels) == 1:
        return f"With {labels[0]} in every seat"
    return f"With {joined(labels) if len(labels) <= 5 else f'{len(labels)} strategies'} playing"


def _games(rivalry: Rivalry) -> str:
    games = rivalry.games_until_sure.value
    return "one game" if games == 1 else f"about {roughly(games)} games"


def on_luck(evenings: list[Evening], labels: Sequence[str]) -> Iterator[Finding]:
    """For the two most unequal strategies at the first setting, there and with the most players."""
    settings, first = [each.setting for each in evenings], evenings[0]
    if not first.rivalries:
        yield Finding("How often the better player ends ahead was not recorded in this run")
        return
    widest, claims = first.rivalries[0], sum(len(each.rivalries) for each in evenings)
    if widest.lead(claims).low <= 0:
        yield Finding(f"{_playing(labels)}, these games do not show who is better")
        return
    better, worse = labels[widest.better], labels[widest.worse]
    *_, last = (
        rivalry
        for each in evenings
        for rivalry in each.rivalries
        if (rivalry.better, rivalry.worse) == (widest.better, widest.worse)
        and each.setting.game == first.setting.game
        and rivalry.lead(claims).low > 0
    )
    at = f"{for_instance(widest.setting, settings)}, " if evenings[1:] else ""
    yield Finding(
        f"{at.capitalize()}{better} ends ahead of {worse} in {whole(widest.ahead)} evenings of "
        f"100, and behind in {whole(widest.behind)}"
    )
    yield Finding(f"It takes {_games(widest)} to be {SURE:.0%} sure that {better} is ahead")
    if last is not widest:
        yield Finding(
            f"{for_instance(last.setting, settings).capitalize()} it ends ahead in "
            f"{whole(last.ahead)} evenings, and that takes {_games(last)}"
        )


def on_the_fool(evenings: list[Evening], labels: Sequence[str]) -> Iterator[Finding]:
    settings = [each.setting for each in evenings]
    in_teams = all(each.rules.has_teams for each in settings)
    loser, stays = ("losing side", "loses again") if in_teams else ("fool", "stays the fool")
    subject = f"{_playing(labels)}, the {loser}"
    clear = [each for each in evenings if each.excess_repeats(len(evenings)).excludes(0)]
    if not clear:
        yield Finding(f"{subject} is not clearly more or less likely to lose the next game")
    for word, sign in (("more", 1), ("less", -1)):
        if not (evenings_so := [each for each in clear if sign * each.excess_repeats().value > 0]):
            continue
        most = max(evenings_so, key=lambda each: abs(each.excess_repeats().value))
        again, at = most.measures[0], where([each.setting for each in evenings_so], settings)
        example = f"{for_instance(most.setting, settings)}, " if evenings_so[1:] else ""
        losers = "losing sides" if most.setting.rules.has_teams else "fools"
        yield Finding(
            f"{subject} {stays} {word} often than by chance{at}",
            f"{example}{whole(again.estimate)} {losers} in 100 lose again, against "
            f"{again.chance * 100:.0f} by chance",
        )
        subject = f"The {loser}"
    if clear and len(labels) > 1:
        yield Finding("Unequal skill by itself makes repeats more likely, whoever deals")


def on_who_plays(runs: Sequence[tuple[Evening, Sequence[str]]]) -> Finding:
    """From one setting of runs that differ only in their players."""
    excess = [evening.excess_repeats(len(runs)) for evening, _ in runs]
    depends = max(each.low for each in excess) > min(each.high for each in excess)
    figures = (
        f"{plus_minus(each, sign='+')} with {joined(labels)}"
        for each, (_, labels) in zip(excess, runs, strict=True)
    )
    return Finding(
        f"Whether the fool stays the fool {'depends' if depends else 'does not clearly depend'} on "
        "who plays",
        f"{for_instance(runs[0][0].setting, [runs[0][0].setting])}, of 100 fools this many more "
        f"than by chance lose again: {'; '.join(figures)}",
    )
