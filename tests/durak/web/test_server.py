"""What `durak serve` answers, and what it refuses."""

import json
import mimetypes
import re
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support import ROOT

import durak
from durak.games.records.reading import read_record
from durak.web import reviewing, shelf
from durak.web.menu import Menu
from durak.web.playing import Moment
from durak.web.routes import application
from durak.web.shelf import Shelf
from durak.web.work import Abandoned, working
from simulator.game.house_rules import load_rules
from simulator.game.notation import card_codes
from simulator.game.rules import KEYS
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

    def until_my_turn(self, game, news):
        while not (news["offer"] or news["isOver"]):
            news = self.step(game, news)
        return news

    def position(self, hands, variant="podkidnoy", moves=(), against="lowest", me=2):
        """A game from given cards, with spades as trumps."""
        game = durak.Game(variant, hands=hands, trump="S")
        for move in moves:
            game.play(move)
        text = game.record().replace("me: 1", f"me: {me}")
        number = self.ask("play_on", text=text, scene=len(moves), against=against)["game"]
        return number, self.ask("game", game=number)

    def play(self, game, news, cards):
        own = {"game": game, "mark": news["mark"]}
        offer = self.ask("pick", cards=cards, **own)["offer"]
        return self.ask(
            "move", choice=offer["moves" if cards else "withoutCards"][0]["choice"], **own
        )

    def step(self, game, news):
        """The opponents' next move, or the first that the marked cards lead to."""
        if not (offer := news["offer"]):
            return self.ask("reply", game=game, mark=news["mark"])
        picked, own = [], {"game": game, "mark": news["mark"]}
        while not offer["moves"] and offer["usable"]:
            fitting = (card for card in offer["usable"] if card not in (*picked, *offer["whyNot"]))
            picked.append(next(fitting))
            offer = self.ask("pick", cards=" ".join(picked), **own)["offer"]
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
    assert "is over" in server.refusal("undo", game=game, mark=news["mark"])
    assert server.ask("download", game=game)["text"] == Path("games/game-1.txt").read_text()


def test_a_restart_loses_nothing_and_the_terminal_can_go_on(work, server, command):
    game, news = server.deal(against="master:slips=0.25")
    for _ in range(9):
        news = server.step(game, news)
    assert Server(work).ask("game", game=game) == server.ask("game", game=game)
    assert "Amateur holds" in command("play --game games/game-1.txt").words


def test_a_stale_page_cannot_move_and_is_brought_up_to_date(server):
    game, start = server.position(["7H 7C 8D 9D", "8H 9H 6C 6D"], moves=["7H"])
    in_a = server.until_my_turn(game, server.play(game, start, "8H"))
    assert server.ask("undo", game=game, mark=in_a["mark"]) == start
    in_b = server.until_my_turn(game, server.play(game, start, "9H"))
    saved = Path("games/game-1.txt").read_text()
    take = in_a["offer"]["withoutCards"][0]["choice"]
    for name in ("move", "undo", "pick", "hint", "reply"):
        news = server.ask(name, game=game, mark=in_a["mark"], choice=take, cards="")
        assert (news["wasStale"], news["mark"]) == (True, in_b["mark"])
        assert ["7H", "9H"] in news["scenes"][-1]["table"]
        assert "You beat it with 9♥." in news["afresh"]["log"]
    assert Path("games/game-1.txt").read_text() == saved
    assert "not allowed" in server.refusal("move", game=game, mark=in_b["mark"], choice="15")


def test_two_pages_on_one_game_each_get_every_move(server):
    game, news = server.deal(players=4)
    pages = [{"news": news, "log": []} for _ in range(2)]
    for _ in range(12):
        for page in pages:
            page["news"] = (
                server.step(game, page["news"])
                if page is pages[0]
                else server.ask("reply", game=game, mark=page["news"]["mark"])
            )
            page["log"] += [line for scene in page["news"]["scenes"] for line in scene["told"]]
    whole = server.ask("game", game=game)
    assert pages[1]["log"] == whole["afresh"]["log"] + whole["scenes"][0]["told"]
    assert pages[0]["log"] == pages[1]["log"][: len(pages[0]["log"])]


def test_the_mark_does_not_depend_on_hidden_cards(server):
    marks = {
        server.position([hand, "8H 6C"], moves=["7H"])[1]["mark"] for hand in ("7H 7C", "7H AD")
    }
    assert len(marks) == 1


def test_of_two_servers_only_one_takes_a_move(work, server, monkeypatch):
    game, start = server.position(["7H 7C 8D 9D", "8H 9H 6C 6D"], moves=["7H"])
    other, play = Server(work), Moment.play

    def overtaken(moment, key):
        monkeypatch.setattr(Moment, "play", play)
        other.play(game, start, "9H")
        play(moment, key)

    monkeypatch.setattr(Moment, "play", overtaken)
    news = server.play(game, start, "8H")
    assert (news["wasStale"], news["scenes"][0]["table"]) == (True, [["7H", "9H"]])
    assert "beats 9H" in Path("games/game-1.txt").read_text()


def test_a_hint_picks_one_move_among_those_of_its_cards(server):
    hands = ["6H 6D 7D AH AD", "7S 8C 9C 10C"]
    game, news = server.position(hands, "classic:defence=partial", ["6H 6D 7D"])
    offer = server.ask("hint", game=game, mark=news["mark"])["offer"]
    (advised,) = (each for each in offer["moves"] + offer["withoutCards"] if each["isAdvised"])
    assert offer["prompt"].startswith(advised["words"])


def test_a_dimmed_card_has_a_reason(server):
    _, news = server.position(["7H 7C 8D", "8H 6H 6C 9C"], moves=["7H 7C"])
    assert list(news["offer"]["whyNot"]) == ["6C", "6H"]
    assert "6♥ cannot beat 7♣ 7♥" in news["offer"]["whyNot"]["6H"]
    _, news = server.position(["7H 7C 8D", "8H 6C 6D"], moves=["7H 7C"])
    assert "must beat all" in news["offer"]["whyNot"]["8H"]
    _, news = server.position(["7H 7C 9D", "8H 6C"], moves=["7H", "8H"], me=1)
    assert "no card of its rank" in news["offer"]["whyNot"]["9D"]


@pytest.mark.parametrize(
    ("hands", "variant", "moves", "outcome", "places"),
    [
        (
            ["7H", "8H 9H", "6C"],
            "simple",
            "7H take 6C take",
            "Seat 1 wins. You are the fool.",
            "1st Seat 1, 2nd Seat 3, 3rd You",
        ),
        (["7H", "8H"], "simple", "7H 8H", "go out together, so it is a draw", ""),
        (
            ["7H 7C", "8H 8C", "9H 9C"],
            "simple:stall_limit=10",
            "",
            "so it is a stall",
            "1st Seat 1, Seat 3 and You",
        ),
    ],
)
def test_the_end_gives_every_place(server, hands, variant, moves, outcome, places):
    game = durak.Game(variant, hands=hands, trump="S")
    for move in moves.split():
        game.play(move)
    while not game.is_over:
        game.play(game.legal_moves()[0] if game.decision == "lead" else "take")
    heading = server.ask("check", text=game.record().replace("me: 1", "me: 2"))
    assert outcome in heading["outcome"]
    assert heading["places"] == places


def test_a_download_reopens_where_it_was_and_playing_on_hides_the_cards(server, monkeypatch):
    game, news = server.deal(players=3, against="pairs")
    for _ in range(25):
        news = server.step(game, news)
        text = server.ask("download", game=game)["text"]
        reopened = reviewing.Reviewing(read_record(text, load_rules))
        (shown,) = server.ask("game", game=game)["scenes"]
        assert reopened._spectator.picture(reopened._scenes[-1]) == shown
    monkeypatch.setattr("secrets.randbelow", lambda bound: 5)
    copy = server.ask("play_on", game=game, scene=0, against="pairs")["game"]
    true, made_up = (durak.Game(record=f"games/game-{n}.txt").record() for n in (game, copy))
    assert re.search("stock:.*", true)[0] != re.search("stock:.*", made_up)[0]


def test_abandoned_work_is_dropped_and_other_work_waits(work):
    gone = []
    with ThreadPoolExecutor(1) as waiting:
        with work.analysis(bool), work.analysis(lambda: bool(gone)) as threads:
            assert list(threads.map(abs, [-1])) == [1]
            third = waiting.submit(lambda: work.analysis(bool).__enter__())
            with pytest.raises(Abandoned), work.analysis(lambda: True):
                pass
            gone.append(True)
            with pytest.raises(Abandoned):
                threads.map(abs, [-1])
            assert not third.done()
        assert third.result()


def test_a_game_starts_one_copy_of_a_program(work, write):
    script = """
        import json, sys
        open("started", "a").write("x")
        for line in sys.stdin:
            if (message := json.loads(line))["type"] == "move":
                print(json.dumps({"move": message["legal"][0]}), flush=True)
    """
    bot = f"exec:{sys.executable} {write('bot.py', script)}"
    server = Server(work, opponents=[bot])
    game, news = server.deal(against=bot)
    threads = [ThreadPoolExecutor(1) for _ in range(8)]
    for thread in threads:
        news = thread.submit(server.step, game, news).result()
    assert Path("started").read_text() == "x"
    for thread in threads:
        thread.shutdown()


@pytest.mark.parametrize(
    ("moves", "line", "said"),
    [
        ("Olga leads 7C\nOlga beats 8C", 6, "you defend now"),
        ("Olga leads 7C\nI take\nI lead AD", 7, "Olga leads now"),
        ("Olga leads 6H", 5, "Olga does not hold 6♥: that card is held by you"),
        ("Olag leads 7C", 5, "Did you mean Olga?"),
        ("Olag: leads 7C", 5, "Did you mean Olga?"),
        ("players: 7", 5, "Cannot deal"),
    ],
)
def test_a_refused_record_names_its_line_and_its_players(server, moves, line, said):
    text = f"variant: podkidnoy\nagainst: Olga\nhand: 6H 7H 8C JH JS KH\nturn-up: 6S\n{moves}"
    refusal = server.client.post("/api/check", json={"text": text}).json
    assert (refusal["line"], said in refusal["error"]) == (line, True), refusal


@pytest.mark.parametrize(
    "defence", ["I beat 7C with JS\nI beat 7D with 9S", "I beat 7D 7C with 9S JS"]
)
def test_a_cover_lies_on_the_card_that_the_record_names(defence):
    text = f"variant: podkidnoy\nhand: 6H 7H 9S JH JS KH\nturn-up: 6S\n2 leads 7C 7D\n{defence}"
    review = reviewing.Reviewing(read_record(text, load_rules))
    assert review._spectator.picture(review._scenes[2])["table"] == [["7C", "JS"], ["7D", "9S"]]


def test_a_better_defence_is_named_in_place_of_declining_to_pass(server):
    game = durak.Game("perevodnoy", hands=["7H 9S 10S", "7C 8H"], trump="S")
    game.play("7H"), game.play("7C")
    (mistake,) = server.ask("review", text=game.record().replace("me: 1", "me: 2"))["mistakes"]
    assert (mistake["better"], mistake["betterCards"]) == ("Beat with 8♥", ["8H"])


def test_the_page_offers_every_rule_and_speaks_its_own_words(server):
    keys = server.ask("choices")["keys"]
    assert [key["name"] for key in keys] == [name for name in KEYS if name != "later_lead"]
    assert server.ask("seats", variant="podkidnoy:teams=yes", deck=24)["players"] == [4]
    position = {"hand": "7H", "trump": "S", "beaten": "8C", "covers": "9C"}
    said = [
        server.refusal("deal", players=6, against="master"),
        server.refusal("seats", variant="classic:hand_size=9"),
        server.refusal("advise", variant="podkidnoy", **position),
        server.refusal("advise", variant="classic:hand_size=4", throw_in=True, **position),
    ]
    assert [each for each in said if re.search("[=_]", each)] == []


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
    sampled = server.ask("advise", hand="9H AS 6C 7C 8C", lead="7H", opponent=[""], trump="S")
    best = sampled["moves"][0]
    assert sampled["verdict"].startswith(f"{best['words']}: you then lose {best['loses']} games")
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
    assert news["afresh"]["title"].startswith("kitchen")
    assert news["scenes"][0]["seats"][1]["name"] == "bully"
    typed = "variant: kitchen.toml\nhand: 6H 7H 8C JH JS\nturn-up: 6S\n"
    assert server.ask("check", text=typed)["title"].startswith("kitchen")


def test_a_bots_fault_keeps_its_cards_off_the_page(work, write, capfd):
    bot = write("bot.py", "def lead(view):\n    return 0\n\ndef defend(view):\n    return 1")
    server = Server(work, opponents=[bot])
    game, news = server.deal(against=bot)
    news = server.step(game, news) if news["offer"] else news
    assert not cards_in(server.refusal("reply", 500, game=game, mark=news["mark"]))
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
    deep = server.client.post("/api/deal", data="[" * 10**5, content_type="application/json")
    assert deep.status_code == 400
    assert "plain values" in server.refusal("advise", hand=[[["7H"]]])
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
    oldest = server.ask("games", before=3)["games"][0]
    assert "was kept" in server.refusal("remove", game=2, savedAt=oldest["savedAt"] - 1)
    server.ask("remove", game=2, savedAt=oldest["savedAt"])
    assert "no game 2" in server.refusal("game", game=2)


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
