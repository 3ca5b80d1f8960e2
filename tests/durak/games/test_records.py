"""Game records: as we write them, and as people type them."""

import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import CASES, ROOT, cards, tables

import durak
from durak.games.game import course_of
from durak.games.records.reading import MAX_MOVES, load_record
from durak.games.records.replaying import replayed

HEADING = "variant: podkidnoy\nhand: 6H 7H 8C JH JS KH\nturn-up: 6S\n"
MOVES = "2 leads 7C\n1 beats 8C\n2 throws 8H\n1 beats JH\n1 draws 9H 9S\n1 leads 6H\n2 takes\n"
MOVES += "1 draws KS\n"
PASSING = HEADING.replace("podkidnoy", "perevodnoy") + "players: 3\n"
RUSSIAN = """вариант: podkidnoy
рука: 6ч 7ч 8т Вч Вп Кч  # Как сдали.
козырь: 6п
Он пошёл с 7т
Я побил 8т
он подкинул 8ч
я отбился Вч
бито
я взял из колоды 9ч 9п
я хожу 6ч
он берёт
я добрал Кп
"""


def seen(view):
    seats = range(1, view.players + 1)
    facts = "seat decision hand lead beaten covers discards unseen stock_size turn_up trumps room"
    return [getattr(view, name) for name in facts.split()] + [
        (view.known(seat), view.cards_held(seat)) for seat in seats
    ]


def my_view(text):
    return durak.View(replayed(load_record(text)).my_decision())


def played_at_random(table, seed, moves=400):
    (rules, deck, players), chance = table, random.Random(seed)
    game = durak.Game(rules, players, deck, seed)
    for _ in range(moves):
        if not game.is_over:
            game.play(chance.choice(game.legal_moves()))
    return game


def played_by(strategy, *setting, **options):
    game = durak.Game(*setting, **options)
    while not game.is_over:
        game.play(game.suggest(strategy))
    return game


@settings(max_examples=120)
@given(tables() | tables(in_teams=True), st.integers(0, 999), st.sampled_from([0, 3, 17, 400]))
def test_a_full_record_gives_the_same_game_back(table, seed, moves):
    game = played_at_random(table, seed, moves)
    again = durak.Game(record=game.record())
    assert (again.history, again.hands, again.losses) == (game.history, game.hands, game.losses)
    assert again.record() == game.record()


@settings(max_examples=120)
@given(tables() | tables(in_teams=True), st.integers(0, 999), st.sampled_from([3, 17, 40, 400]))
def test_one_seats_record_gives_each_of_its_decisions_as_it_was_seen(table, seed, moves):
    game = played_at_random(table, seed, moves)
    me = game.seat or 1 + seed % table[2]
    replay = replayed(load_record(game.record(me)))

    def decisions(course):
        return [(seen(durak.View(s.before)), s.move) for s in course.steps() if s.seat == me]

    assert decisions(replay.course) == decisions(course_of(game))
    assert replay.reordered == []
    if game.is_over:
        assert durak.View(replay.course.now).loss_share(me) == game.losses[me - 1]
    else:
        assert seen(durak.View(replay.my_decision())) == seen(game.view)


def test_one_seats_record_names_no_card_that_it_has_not_seen():
    game = played_at_random(("podkidnoy", 36, 3), seed=5, moves=12)
    text = game.record(game.seat)
    hidden = durak.card_names(game.view.unseen).translate(str.maketrans("♣♦♥♠", "CDHS")).split()
    assert hidden
    assert not set(hidden) & set(text.split())
    assert "seed" not in text


@pytest.mark.parametrize("variant", ["classic", "perevodnoy:teams=yes"])
@pytest.mark.slow
def test_hidden_cards_change_neither_a_review_nor_advice(variant, without_pictures, hasty):
    game = played_by("random", variant, seed=4)
    full, own = durak.review(game.record()), durak.review(game.record(1))
    assert len(full.table) > 0
    assert all(full.tables[name].equals(own.tables[name]) for name in full.tables)
    while len(game.history) > 14 or game.seat != 1:
        game.undo()
    assert durak.advise(game=game.record()).table.equals(durak.advise(game=game.record(1)).table)


def test_the_chart_agrees_with_the_advice_at_the_worst_mistake(without_pictures):
    text = (ROOT / "examples" / "game.txt").read_text()
    review = durak.review(text)
    worst = review.table.iloc[0]
    advice = durak.advise(game=text.partition(f"# Bout {worst.bout}")[0]).table
    charted = review.tables["chances"].set_index("number").loss_share[worst.number]
    assert (advice.move[0], advice.loss_share[0]) == (worst.better, charted)


def test_everything_that_was_seen_is_known():
    view = my_view(HEADING + MOVES)
    assert (view.decision, view.hand) == ("lead", cards("7H 9H 9S JS KH KS"))
    assert (view.discards, view.known(2)) == (cards("7C 8C 8H JH"), cards("6H"))
    assert (view.stock_size, view.cards_held(2)) == (19, 7)


@pytest.mark.parametrize(
    "typed",
    [
        (HEADING + MOVES).lower(),
        (HEADING + MOVES).upper(),
        (HEADING + MOVES).replace("\n", "  # so it was\r\n\r\n"),
        (HEADING + MOVES).replace("\n", "\r").replace(" ", "\t"),
        HEADING + MOVES.replace("1 beats", "I beat").replace("1 draws", "me: drew"),
        HEADING
        + MOVES.replace("leads", "led").replace("throws", "threw in").replace("es\n", "e\n"),
        HEADING + MOVES.replace("1 draws 9H", "2 done\n2 draws 2 cards\n1 draws 9H"),
        HEADING + MOVES.replace("beats 8C", "covers 7♣ with 8♣").replace("9H 9S", "9♥, 9♠"),
        HEADING + MOVES.replace("2 takes", "Seat 2 picked it up."),
        HEADING
        + MOVES.replace(
            "1 beats 8C\n2 throws 8H\n1 beats JH", "1 beats 8C\n2 adds 8H\n1 beat 8H JH"
        ),
        "Variant = Podkidnoy\nMy hand: 6h,7h,8c,jh,js,kh\nTrump: 6 of spades\n" + MOVES,
        RUSSIAN,
        f"{HEADING}against: Вася\n" + MOVES.replace("2 ", "вася "),
        HEADING + "".join(f"{n}. {line}\n" for n, line in enumerate(MOVES.splitlines(), 1)),
    ],
)
def test_a_record_is_read_as_people_type_it(typed):
    assert seen(my_view(typed)) == seen(my_view(HEADING + MOVES))


@pytest.mark.parametrize(
    "text", [RUSSIAN, RUSSIAN.lower(), RUSSIAN.upper(), RUSSIAN.replace("  # Как сдали.", "")]
)
@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251"],
)
def test_any_usual_encoding_gives_the_same_game(text, encoding):
    Path("game.txt").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert seen(my_view("game.txt")) == seen(my_view(HEADING + MOVES))


def test_a_short_record_in_windows_1251_keeps_its_trumps():
    assert load_record(CASES / "windows-1251.txt").turn_up == cards("JH")


@pytest.mark.parametrize(("case", "leader"), [("colon", 2), ("dot", 2), ("prefix", 3)])
def test_a_move_may_start_with_any_declared_name(case, leader):
    view = my_view(CASES / f"name-{case}.txt")
    assert (view.attacker, view.lead) == (leader, cards("7C"))
    numbered = (CASES / f"name-{case}.txt").read_text().replace("\n\n", "\n1. ")
    assert seen(my_view(numbered)) == seen(view)


def test_declared_names_come_before_seats_unless_they_are_bare_numbers():
    view = my_view(CASES / "names-with-numbers.txt")
    assert (view.cards_held(2), view.cards_held(3)) == (6, 5)
    assert seen(my_view(f"{HEADING}against: 1\n{MOVES}")) == seen(my_view(HEADING + MOVES))


def test_a_player_may_be_named_like_a_heading():
    assert my_view(f"{HEADING}Leader: leads 7C\nagainst: Leader").lead == cards("7C")


def test_an_undeclared_name_is_refused_with_the_way_to_declare_it():
    with pytest.raises(durak.InputError, match=r"line 4.*list a player of that name in against"):
        load_record(f"{HEADING}Olga: leads 7C")


def test_a_b_or_a_d_on_any_line_makes_a_t_an_ace_on_all():
    start = "hand: 10H TH 6C 7C 8C\nturn-up: TS\n2 leads "
    view = my_view(f"{start}DH")
    assert (view.hand, view.turn_up) == (cards("10H AH 6C 7C 8C"), cards("AS"))
    with pytest.raises(durak.InputError, match="10♥ is given twice"):
        my_view(f"{start}7D")


def test_emoji_in_a_comment_change_nothing():
    Path("game.txt").write_bytes(f"{RUSSIAN}# 👩‍🔬 ✅".encode())
    assert seen(my_view("game.txt")) == seen(my_view(HEADING + MOVES))


def test_a_western_comment_changes_nothing():
    text = "# Chez Zoë – “déjà vu”\n" + HEADING.replace("hand: ", "hand:\u00a0") + MOVES
    Path("game.txt").write_bytes(text.encode("cp1252"))
    assert seen(my_view("game.txt")) == seen(my_view(HEADING + MOVES))


def test_a_defence_may_be_written_a_card_to_a_line():
    start = "hand: 8C 9D 6H 7H JS\nturn-up: 6S\n2 leads 7C 7D\n"
    end = "1 draws AH AD\n"
    whole = my_view(f"{start}1 beats 8C 9D\n{end}")
    assert seen(my_view(f"{start}1 beats 9D\n1 beats 8C\n{end}")) == seen(whole)


def test_cards_thrown_in_out_of_turn_end_in_the_same_places():
    start = f"{HEADING}players: 3\nme: 1\n3 leads 7C\n"
    end = "1 draws 9H 9S\n"
    in_turn = (
        f"{start}1 beats 8C\n3 throws 8H\n1 beats JH\n2 throws 7D\n1 beats JS\n{end}1 draws AS\n"
    )
    hasty = f"{start}2 throws 7D\n1 beats 8C\n3 throws 8H\n1 beats JS JH\n{end}1 draws AS\n"
    assert seen(my_view(hasty)) == seen(my_view(in_turn))
    assert replayed(load_record(hasty)).reordered == [1]


def test_covers_before_a_take_go_back_to_the_hand_and_have_been_seen():
    view = my_view(
        "hand: 7C 7D 6H 8H JS\nturn-up: 6S\n1 leads 7C 7D\n2 beats 9C\n2 takes\n1 draws AH AD\n"
    )
    assert (view.known(2), view.cards_held(2)) == (cards("7C 7D 9C"), 7)


def test_advice_is_given_on_cards_that_were_thrown_in_before_the_defence():
    view = my_view(f"{HEADING}2 leads 7C\n2 throws 7D\n")
    assert (view.decision, view.lead) == ("defend", cards("7C 7D"))


@pytest.mark.parametrize(
    ("text", "number", "reason"),
    [
        (HEADING + "2 leads 7H", 4, "held by you"),
        (HEADING + "2 leads 6S", 4, "is the turn-up"),
        (HEADING + "2 leads 2C", 4, "a deck of 36 has no"),
        (HEADING + "2 leads 7C 7C", 4, "twice"),
        (HEADING + "2 leads 7C 8D", 4, "lead"),
        (HEADING + "3 leads 7C", 4, "seat from 1 to 2"),
        (HEADING + "2 dances 7C", 4, "not a move"),
        (HEADING + "1 beats 8C", 4, "first move is a lead"),
        (HEADING + "2 leads 7C\n1 beats 7H", 5, "cannot beat"),
        (HEADING + "2 leads 7C\n1 beats AC", 5, "do not hold"),
        (HEADING + "2 leads 7C\n2 beats 9C", 5, "you defend now"),
        (HEADING + "2 leads 7C\n1 passes 7H", 5, "may not be passed on"),
        (HEADING + "2 leads 7C\n1 beats 8C\n2 throws 9H", 6, "rank"),
        (HEADING + "2 leads 7C\n1 beats 8C\n1 leads 6H", 6, "1 draws"),
        (HEADING + "2 leads 7C\n1 beats 8C\n1 draws 7C", 6, "discarded"),
        (HEADING + "2 leads 7C\n1 beats 8C\n1 draws 9H 9S", 6, "draw 1 card"),
        (HEADING + "2 leads 7C\n1 takes\n1 leads 6H", 6, "seat 2 leads now"),
        (HEADING + MOVES + "1 leads KS\n2 beats 8H", 13, "discarded"),
        (HEADING + "2 leads 7C\n1 beats 8C\n2 draws 5 cards", 6, "draws 1 card"),
        (HEADING + "teams: yes", 4, "podkidnoy:teams=yes"),
        (HEADING + "2 leads 7C, I beat 8C", 4, "one move on each line"),
        (HEADING + "leader: 1\n2 leads 7C", 5, "you lead"),
        (HEADING + "hand: 6D", 4, "line 2 has given this"),
        (HEADING + "colour: red", 4, "key"),
        (HEADING + "format: 3", 4, "newer release"),
        (HEADING.replace("6S", "6H"), 3, "named twice"),
        (HEADING.replace(" KH", ""), 2, "deals 6 cards, not 5"),
        (PASSING + "3 leads 7C\n2 throws 7D\n1 passes 7H\n2 takes", 6, "ruling"),
    ],
)
def test_a_bad_line_is_refused_with_its_number_and_the_reason(text, number, reason):
    with pytest.raises(durak.InputError, match=f"On line {number}, .*{reason}"):
        replayed(load_record(text))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("hand: 6H 7H 8C JH JS\n", "turn-up"),
        (HEADING + "2 done\n" * (MAX_MOVES + 1), "limit of 3,000 moves"),
        (HEADING + "1 leads 6H\n", "seat 2 is to answer"),
        (HEADING + "2 leads 7C\n1 beats 8C\n", "1 draws"),
    ],
)
def test_advice_needs_a_record_that_stops_at_your_decision(text, reason):
    with pytest.raises(durak.InputError, match=reason):
        durak.advise(game=text)


def test_a_game_goes_on_only_from_a_full_record():
    with pytest.raises(durak.InputError, match="only what one seat saw"):
        durak.Game(record=HEADING + MOVES)


def test_undo_restores_the_cards_and_what_a_strategy_would_play():
    game, positions = durak.Game("perevodnoy", 3, seed=2), []
    while not game.is_over:
        positions.append((game.hands, game.suggest("random")))
        game.play(positions[-1][1])
    assert [turn.move for turn in game.history] == [move for _, move in positions]
    for position in reversed(positions):
        game.undo()
        assert (game.hands, game.suggest("random")) == position
    with pytest.raises(durak.InputError, match="no move to take back"):
        game.undo()


def test_the_commands_review_and_advise_on_a_file(command, write):
    reviewed = command("review", ROOT / "examples" / "game.txt", "--out", "last-night")
    assert "Your worst moves: 1. Bout" in reviewed.words
    assert Path("last-night/chances.png").read_bytes().startswith(b"\x89PNG")
    advised = command("advise --game", write("game.txt", HEADING + MOVES))
    assert advised.status == 0
    assert "7♥ 9♥" in advised.words


@pytest.mark.parametrize("name", ["full.txt", "one-seat.txt"])
def test_records_of_format_1_open(name):
    course = replayed(load_record(ROOT / "tests" / "stored" / "record-1" / name)).course
    assert [durak.View(course.now).loss_share(seat) for seat in (1, 2, 3, 4)] == [1, 0, 1, 0]


@pytest.mark.parametrize("name", ["full.txt", "one-seat.txt"])
def test_records_of_format_2_open(name):
    course = replayed(load_record(ROOT / "tests" / "stored" / "record-2" / name)).course
    assert course.is_over
    for event in ("swap", "second_trump", "shown_trump"):
        assert any(getattr(step, event) for step in course.steps())


HOUSE = "variant: perevodnoy:trump_swap=yes:showing=once_a_bout\nturn-up: AS\n"


@pytest.mark.parametrize(
    "moves",
    [
        "2 swaps 6S\n2 leads 7C\nI show 7S\n2 beats 9C\nI throw 7H\n2 takes\ndone\nI draw 9H",
        "2 меняет 6п на Тп\n2 ходит 7т\nя показал 7п\n2 бьет 9т\n"
        "я подкинул 7ч\n2 берет\nя добрал 9ч",
    ],
)
def test_swaps_and_shows_in_english_and_russian(moves):
    view = my_view(f"{HOUSE}hand: 7S 7H 8H 10D JD QD\n{moves}")
    assert (view.turn_up, view.known(1)) == (durak.cards("6S"), durak.cards("7S"))
    assert view.known(2) == durak.cards("AS 7C 9C 7H")


@pytest.mark.parametrize("drawn", ["6S", "AS"])
def test_a_swapper_may_name_either_card_as_drawn(drawn):
    moves = f"I lead 8H\n2 takes\nI draw {drawn}\nI swap 6S"
    view = my_view(f"{HOUSE}hand: 7S 7H 8H 10D JD QD\n{moves}")
    assert (view.turn_up, view.known(1)) == (durak.cards("6S"), durak.cards("AS"))


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("2 leads 7C\nI show 7H", "only the trump"),
        ("2 swaps 7S\n2 leads 7C", "only 6♠ is swapped"),
        ("I lead 8H\n2 takes\n2 swaps 6S", "no swap to make"),
        ("2 leads AS", "2 swaps 6S"),
        ("I lead 8H\n2 takes\nI draw 6S", "swaps 6S"),
        ("second trump: KH", "trumps=two"),
    ],
)
def test_an_impossible_swap_or_showing_is_refused(moves, reason):
    with pytest.raises(durak.InputError, match=reason):
        my_view(f"{HOUSE}hand: 7S 7H 8H 10D JD QD\n{moves}")
