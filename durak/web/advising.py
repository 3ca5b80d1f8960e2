"""The Advise screen's side of a position."""

from typing import Any

from durak.questions.advise.question import advise
from durak.runs.result import answer_of
from durak.web.menu import Json
from simulator.errors import spelled
from simulator.game.setting import Setting

# The options that a request may give, and what the page calls them.
_FIELDS = {
    "hand": "“Your hand”",
    "trump": "“Trumps”",
    "turn_up": "“Turn-up”",
    "stock": "“Cards in the stock”",
    "lead": "“Unbeaten”",
    "beaten": "“Beaten”",
    "covers": "“Covers”",
    "discards": "“Discards”",
    "opponent": "the cards that you gave him",
    "others": "“Others’ hand sizes”",
    "throw_in": "“I am to throw in”",
    "defender": "“Defender”",
    "attacker": "“Attacker”",
}


def advice_on(setting: Setting, asked: Json) -> Json:
    given: dict[str, Any] = {name: asked[name] for name in _FIELDS if name in asked}
    given |= {"variant": setting.rules, "deck": setting.deck, "players": setting.players}
    with spelled(_FIELDS | {"players": "“Players”"}):
        result = advise(**given, quiet=True)
    answer = answer_of(result)
    ranking, *line = answer.sheets
    shares = result.table[["loss_share", "tied"]].to_dict("records")
    return {
        "verdict": answer.verdict,
        "remarks": answer.preface,
        "moves": [
            {"words": words, "loses": loses, **share}
            for (words, *_, loses), share in zip(ranking.rows, shares, strict=True)
        ],
        "line": [{"title": sheet.title, "rows": sheet.rows} for sheet in line],
    }
