"""What the player may do with his cards, so that the page knows no rule."""

from concurrent.futures import Executor
from functools import reduce
from operator import or_

from durak.games.reviews import RECORD_SEED
from durak.questions.advise.verdict import advice_in_words
from durak.web.menu import Json
from reports.text.games import order_words
from simulator.game.beating import beating, why_unbeaten
from simulator.game.cards import NOTHING, Cards, count, each, same_rank
from simulator.game.moves import playable, show_trump
from simulator.game.notation import card_codes, card_names
from simulator.game.rules import Rules
from simulator.game.state import DEFEND, LEAD, PASS_ON, THROW_IN, GameState
from simulator.game.view import View, phase_of
from simulator.words import counted
from strategies.judge.choices import Choice, legal_choices
from strategies.judge.rulings import hint

_MOST_BUTTONS = 12
_PROMPTS = {
    LEAD: "Your lead.",
    DEFEND: "Beat it, or take.",
    THROW_IN: "You may throw in.",
    PASS_ON: "Pass it on, beat it or take.",
}


def offer(game: GameState, rules: Rules, picked: Cards, advised: Choice | None = None) -> Json:
    hand, by_cards = View(game).hand, dict[Cards, list[Choice]]()
    for choice in sorted(legal_choices(game), key=lambda each: each != advised):
        by_cards.setdefault(choice.cards & hand, []).append(choice)

    def buttons(cards: Cards) -> list[Json]:
        return [
            {
                "choice": key_of(choice),
                "words": order_words(*choice, int(game.lead)),
                "isAdvised": choice == advised,
            }
            for choice in by_cards.get(cards, [])[:_MOST_BUTTONS]
        ]

    usable = reduce(or_, by_cards, NOTHING)
    fitting = reduce(or_, (cards for cards in by_cards if cards & picked == picked), NOTHING)
    is_incomplete = picked and picked not in by_cards
    return {
        "prompt": "Pick more of the marked cards." if is_incomplete else _prompt(View(game)),
        "picked": card_codes(picked),
        "usable": card_codes(usable),
        "whyNot": {
            card_codes(card)[0]: _why_not(game, rules, card, picked if card & usable else NOTHING)
            for card in each(hand & ~fitting)
        },
        "moves": buttons(picked) if picked else [],
        "withoutCards": buttons(NOTHING),
    }


def _prompt(view: View) -> str:
    if trump := show_trump(view) & view.hand:
        return f"Pass it on, for which you may show {card_names(trump)}, beat it or take."
    may_beat_some = view.decision == "defend" and view.partial_defence and count(view.lead) > 1
    return "Beat all or some of it, or take." if may_beat_some else _PROMPTS[phase_of(view)]


def _why_not(game: GameState, rules: Rules, card: Cards, picked: Cards) -> str:
    """Of a card that is in no move at all, or in none with the picked cards."""
    view, name = View(game), card_names(card)
    if picked:
        rule = {
            LEAD: f"{rules.sentence('leads')} It has no more cards than the defender holds.",
            THROW_IN: f"There is room for only {counted(view.room, 'more card')}.",
            DEFEND: "Each attacking card takes one card to beat it.",
            PASS_ON: "Pass on with the attack's rank, or beat each attacking card with one card.",
        }[int(game.phase)]
        return f"{name} does not go with {card_names(picked)}. {rule}"
    if game.phase == THROW_IN and not card & playable(view):
        return f"{name} cannot be thrown in, since no card of its rank is on the table."
    if rules.passing != "none" and card & same_rank(view.lead) and not view.covers:
        return f"{name} cannot beat the attack, and there is no passing it on just now."
    if any(card & beating(game, attack) for attack in each(view.lead)):
        return f"You must beat all of {card_names(view.lead)} or none, and with {name} you cannot."
    return f"{why_unbeaten(game, card, view.lead)}."


def key_of(choice: Choice) -> str:
    return f"{choice.phase}.{choice.cards}"


def hinted_offer(game: GameState, rules: Rules, threads: Executor) -> Json:
    ranked, view = hint(game, RECORD_SEED, threads), View(game)
    best = ranked[0].choice
    prompt = advice_in_words(view, ranked)
    return offer(game, rules, best.cards & view.hand, best) | {"prompt": prompt}
