"""The requests that the page makes. They are private to it, and may change with it."""

import mimetypes
from collections.abc import Callable
from functools import wraps

from flask import Flask, Response, request

from durak.games.game import setting_of
from durak.games.game_files import numbers_in
from durak.games.records.reading import GameRecord, read_record
from durak.inputs.parsing import fresh_seed
from durak.web.advising import advice_on
from durak.web.guards import guard
from durak.web.menu import Json, Menu
from durak.web.playing import Moment, hint_for, new_sitting, offer
from durak.web.reviewing import Reviewing
from durak.web.shelf import Shelf
from durak.web.work import Work
from simulator.errors import InputError
from simulator.files import text_of, whole_number
from simulator.game.state import GameState
from simulator.game.typed_cards import read_cards

GAMES_LISTED = 12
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

    def call(answer: Callable[[Json], Json]) -> None:
        """Serve a function of a JSON object at /api/ and its name."""

        @app.post(f"/api/{answer.__name__}")
        @wraps(answer)
        def respond() -> Json:
            if not isinstance(asked := request.get_json(), dict):
                raise InputError("A request is a JSON object.")
            with work.job():
                return answer(asked)

    def record_in(asked: Json) -> GameRecord:
        if "text" in asked:
            return read_record(str(asked["text"]), menu.rules)
        return shelf.record(_number(asked))

    def my_position(asked: Json) -> GameState:
        """A copy, so the game is not held while the server thinks about it."""
        with shelf.opened(_number(asked)) as sitting:
            return Moment(sitting).my_position(asked.get("mark"))

    def listed(number: int) -> Json:
        try:
            return {"game": number} | Reviewing(shelf.record(number)).heading()
        except InputError as error:
            return {"game": number, "outcome": "Unreadable.", "title": str(error), "isOver": True}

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
    def games(_: Json) -> Json:
        return {"games": list(map(listed, numbers_in(shelf.folder)[:GAMES_LISTED]))}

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
            return Moment(sitting).whole()

    @call
    def pick(asked: Json) -> Json:
        return offer(my_position(asked), read_cards(str(asked.get("cards"))))

    @call
    def move(asked: Json) -> Json:
        with shelf.changing(_number(asked)) as sitting:
            return Moment(sitting).play(asked.get("choice"), asked.get("mark"))

    @call
    def reply(asked: Json) -> Json:
        with shelf.changing(_number(asked)) as sitting:
            return Moment(sitting).let_opponents_play()

    @call
    def undo(asked: Json) -> Json:
        with shelf.changing(_number(asked)) as sitting:
            return Moment(sitting).undo(asked.get("mark"))

    @call
    def hint(asked: Json) -> Json:
        position = my_position(asked)
        with work.analysis() as threads:
            return hint_for(position, threads)

    @call
    def check(asked: Json) -> Json:
        return Reviewing(record_in(asked)).heading()

    @call
    def review(asked: Json) -> Json:
        with work.analysis() as threads:
            return Reviewing(record_in(asked)).review(threads)

    @call
    def download(asked: Json) -> Json:
        return {"text": Reviewing(shelf.record(_number(asked))).download()}

    @call
    def play_on(asked: Json) -> Json:
        opponent = menu.opponent(str(asked.get("against")))
        dealt_afresh = Reviewing(record_in(asked), fresh_seed())
        return {"game": shelf.add(dealt_afresh.played_on(asked.get("scene"), opponent))}

    @call
    def advise(asked: Json) -> Json:
        with work.analysis():
            return advice_on(menu.setting(asked), asked)

    return app


def _number(asked: Json) -> int:
    return whole_number(asked.get("game"), "A game's number", 1, 10**9)
