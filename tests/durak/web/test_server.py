"""What `durak serve` answers, and what it refuses."""

import json
import mimetypes
import re
import socket
from pathlib import Path

import pytest
from support import ROOT

import durak
from durak.web import reviewing, shelf
from durak.web.menu import Menu
from durak.web.routes import application
from durak.web.shelf import Shelf
from durak.web.work import working
from simulator.game.house_rules import load_rules
from simulator.game.notation import card_codes
from strategies.registry import find

EXAMPLE = (ROOT / "examples" / "game.txt").read_text()
KITCHEN = str(ROOT / "examples" / "kitchen.toml")


class Server:
    def __init__(self, work, variants=(), opponents=()):
        menu = Menu(list(map(load_rules, variants)), list(map(find, opponents)))
        self.client = application(menu, Shelf(Path("games"), menu), work).test_client()

    def ask(self, name, **asked):
        response = self.client.post(f"/api/{name}", json=asked)
        assert response.status_code == 200, response.json
        return response.json

    def refusal(self, name, status=400, **asked):
        response = self.client.post(f"/api/{name}", json=asked)
        assert response.status_code == status
        return response.json["error"]

    def deal(self, variant="podkidnoy", players=2, against="master"):
        game = self.ask("deal", variant=variant, players=players, against=against)["game"]
        return game, self.ask("game", game=game)

    def step(self, game, news):
        """The opponents' next move, or the first that the marked cards lead to."""
        if not (offer := news["offer"]):
            return self.ask("reply", game=game)
        picked, own = [], {"game": game, "mark": news["mark"]}
        while not offer["moves"] and offer["playable"]:
            picked.append(next(card for card in offer["playable"] if card not in picked))
            offer = self.ask("pick", cards=" ".join(picked), **own)
        return self.ask(
            "move", choice=[*offer["moves"], *offer["withoutCards"]][0]["choice"], **own
        )


@pytest.fixture
def work():
    with working() as work:
        yield work


@pytest.fixture
def server(work):
    return Server(work)


def cards_in(answer):
    text = json.dumps(answer, ensure_ascii=False).translate(str.maketrans("♣♦♥♠", "CDHS"))
    return set(re.findall(r"(?:10|[2-9JQKA])[CDHS]\b", text.replace("\\n", " ")))


@pytest.mark.parametrize(
    ("variant", "players"),
    [("classic", 2), ("prostoy", 3), ("perevodnoy:teams=yes", 4), ("podkidnoy:defence=partial", 6)],
)
def test_no_hidden_card_is_sent_before_a_game_ends(server, variant, players):
    game, news = server.deal(variant, players)
    me = int(re.search(r"me: (\d)", Path("games/game-1.txt").read_text())[1])
    reviews = []
    while not news["isOver"]:
        truth = durak.Game(record="games/game-1.txt")
        view = truth.view
        known = sum(map(view.known, range(1, players + 1))) | truth.hands[me - 1]
        hidden = (view.unseen | view.hand) & ~known & ~view.turn_up
        sent = [news, server.ask("game", game=game), server.ask("download", game=game)]
        if len(truth.history) > 8 and not reviews:
            sent += (reviews := [server.ask("review", game=game)])
        assert cards_in(sent) >= set(card_codes(truth.hands[me - 1]))
        assert not cards_in(sent) & set(card_codes(hidden))
        assert str(truth.seed) not in json.dumps(sent)
        news = server.step(game, news)
    assert reviews
    assert "Reload" in server.refusal("undo", game=game, mark=news["mark"])
    assert server.ask("download", game=game)["text"] == Path("games/game-1.txt").read_text()


def test_a_restart_loses_nothing_and_the_terminal_can_go_on(work, server, command):
    game, news = server.deal(against="master:slips=0.25")
    for _ in range(9):
        news = server.step(game, news)
    assert Server(work).ask("game", game=game) == server.ask("game", game=game)
    assert "Amateur holds" in command("play --game games/game-1.txt").words


def test_undo_goes_back_to_the_last_decision_and_a_stale_page_cannot_move(server):
    game, news = server.deal()
    while not news["offer"]:
        news = server.step(game, news)
    before = server.ask("game", game=game)
    server.step(game, news)
    now = server.ask("reply", game=game)["mark"]
    assert "Reload" in server.refusal("undo", game=game, mark=news["mark"])
    assert "Reload" in server.refusal("move", game=game, mark=news["mark"], choice="0")
    assert server.ask("undo", game=game, mark=now) == before
    assert "not allowed" in server.refusal("move", game=game, mark=news["mark"], choice="15")


def test_the_page_reviews_a_record_as_the_command_does(server, without_pictures):
    review, table = server.ask("review", text=EXAMPLE), durak.review(EXAMPLE).table
    assert [each["bout"] for each in review["mistakes"]] == table.bout.tolist()
    worst = review["mistakes"][0]
    assert worst["betterCards"] == table.better[0]
    assert set(worst["betterCards"]) < set(review["scenes"][worst["scene"]]["seats"][0]["cards"])
    assert cards_in(review) <= cards_in(EXAMPLE)

    game = server.ask("play_on", text=EXAMPLE, scene=worst["scene"], against="master")["game"]
    (scene,) = server.ask("game", game=game)["scenes"]
    assert scene["seats"][0] == review["scenes"][worst["scene"]]["seats"][0]


def test_advice_ranks_the_moves_and_names_the_pages_own_fields(server):
    position = {"hand": "9H AS", "lead": "7H", "opponent": ["KD 8S"], "stock": "0"}
    moves = server.ask("advise", trump="S", **position)["moves"]
    table = durak.advise(trump="S", **position).table
    assert [each["loss_share"] for each in moves] == table.loss_share.tolist()
    assert "“Trumps”" in server.refusal("advise", **position)


def test_a_request_never_names_a_file_or_a_program(server, write):
    bot = write("bot.py", "open('ran', 'w').close()\nfrom durak import lead_pairs as lead")
    for against in (bot, f"master={bot}", "exec:touch ran", "master:think=1"):
        assert "does not offer" in server.refusal("deal", against=against)
    for variant in (KITCHEN, f"classic:base={KITCHEN}", f"{KITCHEN}:hand_size=4"):
        assert server.refusal("deal", variant=variant, against="master")
        assert "On line 2" in server.refusal("check", text=EXAMPLE.replace("podkidnoy", variant))
    assert "empty" in server.refusal("advise", game=write("game.txt", EXAMPLE), hand="", trump="S")
    server.deal()
    saved = Path("games/game-1.txt")
    saved.write_text(re.sub("against: .*", f"against: {bot}", saved.read_text()))
    assert "does not offer" in server.refusal("game", game=1)
    assert not Path("ran").exists()


def test_what_the_command_line_names_is_on_offer(work):
    server = Server(work, [KITCHEN], [str(ROOT / "examples" / "bully.py")])
    menu = server.ask("choices")
    _, news = server.deal(menu["variants"][0]["value"], against=menu["usualOpponent"])
    assert news["title"].startswith("kitchen")
    assert news["scenes"][0]["seats"][1]["name"] == "bully"
    typed = "variant: kitchen.toml\nhand: 6H 7H 8C JH JS\nturn-up: 6S\n"
    assert server.ask("check", text=typed)["title"].startswith("kitchen")


def test_a_bots_fault_keeps_its_cards_off_the_page(work, write, capfd):
    bot = write("bot.py", "def lead(view):\n    return 0\n\ndef defend(view):\n    return 1")
    server = Server(work, opponents=[bot])
    game, news = server.deal(against=bot)
    if news["offer"]:
        server.step(game, news)
    assert not cards_in(server.refusal("reply", 500, game=game))
    assert "Seat 1 holds" in capfd.readouterr().err


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.invalid"},
        {"Host": "localhost.example.invalid"},
        {"Origin": "http://example.invalid"},
        {"Origin": "http://localhost:1"},
        {"Origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(server, headers):
    asked = {"json": {"against": "master"}, "headers": headers}
    assert server.client.post("/api/deal", **asked).status_code in (400, 403)
    assert server.client.get("/", headers=headers).status_code in (400, 403)
    assert not Path("games").exists()


def test_requests_games_and_thinking_are_bounded(work, server, monkeypatch):
    assert "1 MB" in server.refusal("review", 413, text="#" * 2_000_000)
    monkeypatch.setattr(reviewing, "MOST_DECISIONS", 5)
    assert "at most 5" in server.refusal("review", text=EXAMPLE)
    with work.analysis(), work.analysis():
        assert "Try again" in server.refusal("review", 429, text=EXAMPLE)
    monkeypatch.setattr(shelf, "MOST_GAMES", 1)
    server.deal()
    assert "the limit" in server.refusal("deal", against="master")


def test_unnamed_cards_are_dealt_afresh_each_time_that_play_goes_on(server, monkeypatch):
    text = (ROOT / "examples" / "unfinished.txt").read_text()
    for seed in (1, 2):
        monkeypatch.setattr("secrets.randbelow", lambda bound, seed=seed: seed)
        server.ask("play_on", text=text, scene=0, against="master")
    one, other = (durak.Game(record=f"games/game-{n}.txt").hands for n in (1, 2))
    assert (one[0] == other[0], one[1] == other[1]) == (True, False)


def test_the_newest_game_is_listed_first_and_a_damaged_one_is_listed_too(work, server):
    for _ in range(3):
        server.deal()
    Path("games/game-1.txt").unlink()
    Path("games/game-2.txt").write_text("oops")
    game, news = server.deal(against="C#, too=master")
    assert [each["game"] for each in server.ask("games")["games"]] == [4, 3, 2]
    assert Server(work).ask("game", game=game) == news


def test_an_edited_game_is_not_overwritten(server):
    server.deal()
    with Path("games/game-1.txt").open("a") as file:
        file.write("# My notes.\n")
    assert "was edited" in server.refusal("reply", game=1)
    assert server.ask("review", game=1)["outcome"] == "Unfinished."


def test_the_command_says_what_to_install_and_when_its_port_is_taken(command, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Try another --port" in command("serve --port", taken.getsockname()[1]).words
    monkeypatch.setattr("durak.web.serving.find_spec", lambda name: None)
    assert 'pip install -e ".[web]"' in command("serve").words


@pytest.mark.parametrize(
    ("file", "kind"),
    [("index.html", "html"), ("page.css", "css"), ("main.js", "javascript"), ("icon.svg", "svg")],
)
def test_files_keep_their_types_whatever_the_registry_says(file, kind):
    mimetypes.add_type("text/plain", Path(file).suffix)
    with working() as work, Server(work).client.get(f"/static/{file}") as response:
        assert kind in response.mimetype
