"""A tournament in a player's words. What holds at several settings is said once."""

from collections.abc import Iterator

from durak.questions.tournament.standing import Standing
from reports.answer import Finding
from reports.text.names import where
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
        who, at, first = labels[best], _at(agreeing, standings), agreeing[0]
        if unbeaten:
            template = "{who} rates highest {where}, but does not clearly beat {rivals}."
            yield Finding(
                template, who=who, where=at, rivals=joined((labels[n] for n in unbeaten), "or")
            )
            continue
        yield Finding("{who} beats every other strategy {where}.", who=who, where=at)
        yield Finding(
            "{Where}, {who} loses {losses} games in 100 to {second}, the next best.",
            where=where([first.setting]) if agreeing[1:] else "there",
            who=who,
            losses=whole(first.loss_share(best, first.order[1])),
            second=labels[first.order[1]],
        )
    yield from _on_cycles(standings, settings)


def _on_cycles(standings: list[Standing], settings: int) -> Iterator[Finding]:
    by_cycle: dict[str, list[Standing]] = {}
    for each in standings:
        for cycle in each.clear_cycles(settings):
            by_cycle.setdefault(" beats ".join([*cycle, cycle[0]]), []).append(each)
    told = [f"{cycle} {_at(agreeing, standings)}" for cycle, agreeing in by_cycle.items()]
    if len(told) > CYCLES_NAMED:
        told[CYCLES_NAMED:] = [f"and {len(told) - CYCLES_NAMED} more"]
    if told:
        yield Finding("The ratings hide a cycle: {cycles}.", cycles="; ".join(told))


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
    everywhere = _at(standings, standings)
    yield Finding(
        "{who} beats {beaten} of {opponents} {where}.",
        who=labels[0],
        beaten=len(by_outcome.get(("beats", everywhere), [])),
        opponents=counted(len(labels) - 1, "opponent"),
        where=everywhere,
    )
    for (verb, at), names in sorted(by_outcome.items()):
        template = "It {verb} {names}." if at == everywhere else "It {verb} {names} {where}."
        yield Finding(template, verb=verb, names=joined(names), where=at)
