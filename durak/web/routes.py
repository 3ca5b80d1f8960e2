"""The requests that the page makes. They are private to it, and may change with it."""

import mimetypes
from collections.abc import Callable
from contextlib import suppress
from functools import partial, wraps

from flask import Flask, Response, request

from durak.games.game import setting_of
from durak.games.game_files import ChangedElsewhere, numbers_in
from durak.games.records.reading import GameRecord, read_record
from durak.inputs.parsing import fresh_seed
from durak.web.advising import advice_on
from durak.web.guards import flat_request, guard, is_abandoned
from durak.web.menu import Json, Menu
from durak.web.offers import hinted_offer, offer
from durak.web.playing import Moment, new_sitting
from durak.web.reviewing import Reviewing
from durak.web.shelf import Shelf
from durak.web.work import Work
from simulator.errors import InputError
from simulator.files import text_of, whole_number
from simulator.game.rules import Rules
from simulator.game.state import GameState
from simulator.game.typed_cards import read_cards

GAMES_LISTED = 12  # At a time.
MOST_NUMBER = 10**9
_FILE_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def application(menu: Menu, shelf: Shelf, work: Work) -> Flask:
    for suffix, kind in _FILE_TYPES.items():  # Windows' registry may say otherwise.
        mimetypes.add_type(kind, suffix)
    app = Flask(__name__)
    guard(app)

    def call(answer: Callable[[Json], Json]) -> Callable[[Json], Json]:
        """Serve a function of a JSON object at /api/ and its name."""

        @app.post(f"/api/{answer.__name__}")
        @wraps(answer)
        def respond() -> Json:
            asked = flat_request()
            with work.job():
                return answer(asked)

        return answer

    def record_in(asked: Json) -> GameRecord:
        if "text" in asked:
            return read_record(str(asked["text"]), menu.rules)
        return shelf.record(_number(asked))

    def acting(asked: Json, act: Callable[[Moment], None]) -> Json:
        """Only if the page shows the game as it is. Either way, the answer brings it up to date."""
        number, seen = _number(asked), str(asked.get("mark"))
        with shelf.opened(number) as sitting, suppress(ChangedElsewhere):
            if (now := Moment(sitting)).mark == seen:
                with shelf.changing(number):
                    act(now)
                return Moment(sitting).news(seen)
        return game(asked) | {"wasStale": True}

    def considering(asked: Json, offering: Callable[[GameState, Rules], Json]) -> Json:
        """The game is not held while the server thinks about its position."""
        with shelf.opened(_number(asked)) as sitting:
            news = (now := Moment(sitting)).news(seen := str(asked.get("mark")))
        if now.mark != seen or not news["offer"]:
            return news | {"wasStale": True}
        return news | {"offer": offering(now.course.now, now.course.rules)}

    def listed(number: int) -> Json:
        entry = {"game": number, "savedAt": shelf.saved_at(number)}
        try:
            return entry | Reviewing(shelf.record(number)).heading()
        except InputError as error:
            return entry | {"outcome": "Unreadable.", "title": str(error), "isOver": True}

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("index.html")

    @app.get("/api/status")
    def status() -> Json:
        return {"isCompiling": work.is_compiling}

    @app.post("/api/decode")
    def decode() -> Json:
        return {"text": text_of(request.get_data())}

    @call
    def choices(_: Json) -> Json:
        return menu.listed()

    @call
    def seats(asked: Json) -> Json:
        return menu.seats(asked)

    @call
    def games(asked: Json) -> Json:
        before = whole_number(asked.get("before", MOST_NUMBER), "before", 1, MOST_NUMBER)
        numbers = [each for each in numbers_in(shelf.folder) if each < before]
        shown = numbers[:GAMES_LISTED]
        return {"games": list(map(listed, shown)), "hasOlder": shown != numbers}

    @call
    def remove(asked: Json) -> Json:
        shelf.remove(_number(asked), asked.get("savedAt"))
        return {}

    @call
    def deal(asked: Json) -> Json:
        opponent = menu.opponent(str(asked.get("against")))
        return {"game": shelf.add(new_sitting(menu.setting(asked), [opponent]))}

    @call
    def deal_again(asked: Json) -> Json:
        with shelf.opened(_number(asked)) as last:
            return {"game": shelf.add(new_sitting(setting_of(last.game), last.opponents))}

    @call
    def game(asked: Json) -> Json:
        with shelf.opened(_number(asked)) as sitting:
            return Moment(sitting).news(str(asked.get("mark")))

    @call
    def pick(asked: Json) -> Json:
        return considering(asked, partial(offer, picked=read_cards(str(asked.get("cards")))))

    @call
    def hint(asked: Json) -> Json:
        with work.analysis(is_abandoned) as threads:
            return considering(asked, partial(hinted_offer, threads=threads))

    @call
    def move(asked: Json) -> Json:
        return acting(asked, lambda now: now.play(asked.get("choice")))

    @call
    def reply(asked: Json) -> Json:
        return acting(asked, lambda now: work.opponents.submit(now.let_opponents_play).result())

    @call
    def undo(asked: Json) -> Json:
        return acting(asked, Moment.undo)

    @call
    def check(asked: Json) -> Json:
        return Reviewing(record_in(asked)).heading()

    @call
    def review(asked: Json) -> Json:
        with work.analysis(is_abandoned) as threads:
            return Reviewing(record_in(asked)).review(threads)

    @call
    def download(asked: Json) -> Json:
        return {"text": Reviewing(shelf.record(_number(asked))).download()}

    @call
    def play_on(asked: Json) -> Json:
        opponent = menu.opponent(str(asked.get("against")))
        record = record_in(asked) if "text" in asked else Reviewing(record_in(asked)).as_seen()
        dealt_afresh = Reviewing(record, fresh_seed())
        return {"game": shelf.add(dealt_afresh.played_on(asked.get("scene"), opponent))}

    @call
    def advise(asked: Json) -> Json:
        with work.analysis(is_abandoned):
            return advice_on(menu.setting(asked), asked)

    return app


def _number(asked: Json) -> int:
    return whole_number(asked.get("game"), "A game's number", 1, MOST_NUMBER)
