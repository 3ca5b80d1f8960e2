"""A tournament in a player's words. What holds at several settings is said once."""

from collections.abc import Iterator

from durak.questions.tournament.standing import Standing
from reports.answer import Finding
from reports.text.names import for_instance, where
from reports.text.numbers import whole
from simulator.words import counted, joined

CYCLES_NAMED = 3


def _at(some: list[Standing], standings: list[Standing]) -> str:
    return where([each.setting for each in some], [each.setting for each in standings])


def on_the_best(standings: list[Standing], settings: int) -> Iterator[Finding]:
    """The claims allow for that many settings."""
    labels, by_outcome = standings[0].labels, dict[tuple[int, ...], list[Standing]]()
    for each in standings:
        (best, *others), wins = each.order, each.clear_wins(settings)
        unbeaten = sorted(other for other in others if (best, other) not in wins)
        by_outcome.setdefault((best, *unbeaten), []).append(each)
    for (best, *unbeaten), agreeing in sorted(by_outcome.items(), key=lambda entry: -len(entry[1])):
        name, at, first = labels[best], _at(agreeing, standings), agreeing[0]
        if unbeaten:
            rivals = joined((labels[other] for other in unbeaten), "or")
            yield Finding(f"{name} rates highest{at}", f"it does not clearly beat {rivals}")
            continue
        second, among = first.order[1], [each.setting for each in standings]
        example = f"{for_instance(first.setting, among)}, " if agreeing[1:] else ""
        yield Finding(
            f"{name} beats every other strategy{at}",
            f"{example}it loses {whole(first.loss_share(best, second))} games in 100 to "
            f"{labels[second]}, the next best",
        )
    yield from _on_cycles(standings, settings)


def _on_cycles(standings: list[Standing], settings: int) -> Iterator[Finding]:
    by_cycle: dict[str, list[Standing]] = {}
    for each in standings:
        for cycle in each.clear_cycles(settings):
            by_cycle.setdefault(" beats ".join([*cycle, cycle[0]]), []).append(each)
    told = [cycle + _at(agreeing, standings) for cycle, agreeing in by_cycle.items()]
    if len(told) > CYCLES_NAMED:
        told[CYCLES_NAMED:] = [f"and {len(told) - CYCLES_NAMED} more"]
    if told:
        yield Finding(f"The ratings hide a cycle: {'; '.join(told)}")


def on_the_gauntlet(standings: list[Standing], settings: int) -> Iterator[Finding]:
    labels, by_outcome = standings[0].labels, dict[tuple[str, str], list[str]]()
    wins = [each.clear_wins(settings) for each in standings]
    for other in standings[0].opponents(0):
        verbs = [
            "beats"
            if (0, other) in clear_wins
            else "loses to"
            if (other, 0) in clear_wins
            else "is too close to call against"
            for clear_wins in wins
        ]
        for verb in dict.fromkeys(verbs):
            some = [each for each, its in zip(standings, verbs, strict=True) if its == verb]
            by_outcome.setdefault((verb, _at(some, standings)), []).append(labels[other])
    beaten, everywhere = len(by_outcome.get(("beats", ""), [])), " at every table" * (settings > 1)
    yield Finding(
        f"{labels[0]} beats {beaten} of {counted(len(labels) - 1, 'opponent')}{everywhere}"
    )
    for (verb, at), names in sorted(by_outcome.items()):
        yield Finding(f"It {verb} {joined(names)}{at}")
