"""Keeping other sites out, and turning every refusal into a message for the page."""

from contextlib import suppress
from itertools import chain

from flask import Flask, Response, abort, request
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from durak.games.records.lines import BadLine
from durak.web.menu import Json
from reports.render.terminal import print_remark
from simulator.errors import DurakError, InputError, StrategyError
from simulator.files import MAX_FILE_BYTES

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def flat_request() -> Json:
    """The page sends only plain values, and lists of them."""
    with suppress(RecursionError):
        if isinstance(asked := request.get_json(), dict):
            lists = (each if isinstance(each, list) else [each] for each in asked.values())
            if not any(isinstance(each, list | dict) for each in chain(*lists)):
                return asked
    raise InputError("A request is a JSON object of plain values.")


def is_abandoned() -> bool:
    return bool(request.environ.get("waitress.client_disconnected", lambda: False)())


def guard(app: Flask) -> None:
    app.config.update(TRUSTED_HOSTS=["127.0.0.1", "localhost"], MAX_CONTENT_LENGTH=MAX_FILE_BYTES)

    @app.before_request
    def refuse_other_sites() -> None:
        if request.origin not in (None, f"http://{request.host}"):
            abort(403, "This server answers only its own page.")

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    @app.errorhandler(HTTPException)
    def refuse_request(error: HTTPException) -> tuple[Json, int]:
        is_large = isinstance(error, RequestEntityTooLarge)
        reason = "This is over the limit of 1 MB." if is_large else error.description
        return {"error": reason}, error.code or 500

    @app.errorhandler(DurakError)
    def refuse(error: DurakError) -> tuple[Json, int]:
        line = error.number if isinstance(error, BadLine) else None
        return {"error": str(error), "line": line}, 400 if isinstance(error, InputError) else 500

    @app.errorhandler(StrategyError)
    def report_fault(error: StrategyError) -> tuple[Json, int]:
        # The error names the opponent's cards, so the page does not get it.
        print_remark(f"Error: {error}")
        return {"error": "An opponent's program failed. The server's terminal says why."}, 500
