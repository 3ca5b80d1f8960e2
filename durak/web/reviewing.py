"""The Review screen's side of a record."""

from bisect import bisect_right
from concurrent.futures import Executor

from durak.games.game import game_from
from durak.games.narration import end_told, places_told
from durak.games.records.reading import GameRecord, read_record
from durak.games.records.replaying import replayed
from durak.games.records.writing import full_record, is_a_whole_deal, seats_record
from durak.games.reviews import RECORD_SEED, Mistake, reviewed
from durak.games.sitting import Sitting
from durak.inputs.parsing import fresh_seed
from durak.questions.review.own_game import notes_on, summary
from durak.web.menu import Json
from durak.web.scenes import Spectator
from reports.text.games import cost_words
from reports.text.names import table_of
from simulator.errors import InputError
from simulator.files import whole_number
from simulator.game.notation import card_codes
from simulator.players.player import Player
from simulator.words import joined

MOST_DECISIONS = 200


class Reviewing:
    def __init__(self, record: GameRecord, stand_in_seed: int = 0) -> None:
        self._record, self._replay = record, replayed(record, not record.is_full, stand_in_seed)
        self._course = course = self._replay.course
        self._spectator = Spectator(record.me, record.names, record.is_full and course.is_over)
        self._scenes = list(self._spectator.scenes(course, self._replay.pairs))
        # The last scene would show made-up cards in the player's hand, or a guess.
        if self._replay.untold or self._replay.is_end_assumed:
            self._scenes.pop()

    def heading(self) -> Json:
        end, names, is_over = self._course.now, self._spectator.names, self._course.is_over
        return {
            "title": table_of(self._record.setting),
            "against": joined(dict.fromkeys(self._record.opponents or ["others"])),
            "outcome": end_told(end, names) if is_over else "Unfinished.",
            "places": places_told(end, names) if is_over and self._record.setting.sides > 2 else "",
            "isOver": is_over,
        }

    def as_seen(self) -> GameRecord:
        """Without the cards that are still hidden, unless the player laid them all out himself."""
        if self._spectator.sees_all or not is_a_whole_deal(self._course):
            return self._record
        return read_record(self.download(), lambda _: self._course.rules)

    def review(self, threads: Executor) -> Json:
        record, course = self._record, self._course
        if sum(step.seat == record.me for step in course.steps()) > MOST_DECISIONS:
            raise InputError(
                f"The page reviews at most {MOST_DECISIONS} of your moves. Use durak review."
            )
        review = reviewed(course, record.me, RECORD_SEED, threads)
        chances = {
            self._scene_at(turn): chance for turn, chance in reversed(review.chances.items())
        }
        return self.heading() | {
            "summary": summary(review),
            "notes": notes_on(self._replay),
            "isFull": record.is_full,
            "scenes": list(map(self._spectator.picture, self._scenes)),
            "chances": [{"scene": at, "chance": chances[at]} for at in sorted(chances)],
            "fairShare": 1 / record.setting.sides,
            "mistakes": list(map(self._mistake, review.mistakes)),
        }

    def _scene_at(self, turn: int) -> int:
        return bisect_right(self._scenes, turn, key=lambda scene: scene.turn) - 1

    def _mistake(self, mistake: Mistake) -> Json:
        hand = mistake.sight.hand
        return {
            "scene": self._scene_at(mistake.turn),
            "bout": mistake.bout,
            "played": mistake.move_in_words,
            "better": mistake.better_in_words,
            "playedCards": card_codes(mistake.in_full(mistake.move).cards & hand),
            "betterCards": card_codes(mistake.in_full(mistake.better).cards & hand),
            "cost": cost_words(mistake.cost.value, mistake.is_proven),
        }

    def download(self) -> str:
        """Until the game is over, it is only what the player has seen or laid out himself."""
        record, course = self._record, self._course
        if self._spectator.sees_all or not is_a_whole_deal(course):
            return full_record(course, record.me, record.against, record.seed or 0, record.deal)
        return seats_record(course, record.me, record.against)

    def played_on(self, scene: object, opponent: Player) -> Sitting:
        number = whole_number(scene, "The position", 0, len(self._scenes) - 1)
        course = self._course.until(self._scenes[number].turn)
        if course.is_over:
            raise InputError("The game is over there. Step back to play on.")
        text = full_record(course, self._record.me, (), fresh_seed(), deal=1)
        game = game_from(read_record(text, lambda _: course.rules))
        return Sitting(game, self._record.me, [opponent])
