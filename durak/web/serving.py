"""Starting and stopping the server."""

import logging
import socket
import webbrowser
from contextlib import suppress
from importlib.util import find_spec
from threading import Thread

from durak.games.game_files import GAMES_FOLDER
from durak.web.menu import Menu
from durak.web.options import ServeOptions
from durak.web.shelf import Shelf
from durak.web.work import working
from reports.render.terminal import print_output
from simulator.errors import InputError, named
from simulator.files import MAX_FILE_BYTES

HOST, USUAL_PORT = "127.0.0.1", 8036


def serve(asked: ServeOptions) -> None:
    if not all(map(find_spec, ("flask", "waitress"))):
        raise InputError('serve needs the web extra: run pip install -e ".[web]" in your clone.')
    from waitress.server import create_server

    from durak.web.routes import application

    asked.announce_defaults(["variant", "deck", "players"])
    deck, players = asked.defaults.get("deck", 36), asked.defaults.get("players", 2)
    menu = Menu(asked.variant or (), asked.against or (), deck, players)
    shelf = Shelf(asked.out or GAMES_FOLDER, menu)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # A page loads its files at once.
    with _listening(asked.port) as listener, working() as work:
        server = create_server(
            application(menu, shelf, work),
            sockets=[listener],
            threads=8,
            channel_request_lookahead=1,  # It then notices a page that no longer waits.
            max_request_body_size=10 * MAX_FILE_BYTES,
        )
        address = f"http://{HOST}:{listener.getsockname()[1]}/"
        print_output(f"{address}\nGames are saved in {shelf.folder}. Ctrl-C stops the server.\n")
        Thread(target=work.warm_up, daemon=True).start()
        if not asked.no_browser:
            Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.run()
    raise KeyboardInterrupt  # The only thing that ends `run`, which swallows it.


def _listening(port: int | None) -> socket.socket:
    if port is None:
        with suppress(OSError):
            return socket.create_server((HOST, USUAL_PORT))
    try:
        return socket.create_server((HOST, port or 0))
    except OSError as error:
        reason = str(error.strerror).partition(" (")[0]
        raise InputError(
            f"Cannot use port {port}: {reason}. Try another {named('port')}."
        ) from None
