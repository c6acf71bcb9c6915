"""A year of the Spanish course, for a simulated learner who had some at school.

Placement is taken for real. The year uses the course's own list, choice of sentence and scheduler,
but keeps its cards in memory: through the pages it would take half an hour.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from random import Random
from uuid import UUID

from django.utils import timezone

from apps.drills.course.planner import MAX_TURNS_PER_CARD
from apps.lexicon.models import Pack, Word
from apps.lexicon.queries import choose_sentence
from apps.memory.forecast import YEAR, noon_of
from apps.memory.schedulers import FSRS, Rating, Review
from apps.memory.schedulers.fsrs import FSRSState
from apps.tracks.course import CHECKS_PER_DAY
from apps.tracks.knowledge import KNOWN_INTERVAL, Knowledge, Standing, entry_key, knowledge_of
from apps.tracks.models import Track
from apps.tracks.operations.course import WORDS_DOUBTED_AFTER_A_MISS
from apps.tracks.operations.tracks import create_track
from apps.tracks.placement.estimate import chance_known
from apps.tracks.placement.operations import answer_placement, start_placement
from apps.tracks.placement.questions import questions_of
from apps.tracks.word_lists import PackWords

from .packs import DATA, with_spanish
from .schedulers import FIRST_DAY
from .sites import copy_of, learner

REACH = 800
NEW_PER_DAY = 10
FIRST_MONTH = 30
FIRST_DAY_RECALL = 0.85
SCHEDULER = FSRS()


def year() -> Iterator[str]:
    if not DATA.is_dir():
        yield "Skipped the course's year: ../shared/data is absent."
        return

    with copy_of(with_spanish()):
        track = create_track(owner=learner(), language="es", now=timezone.now())
        track.uuid = UUID(int=1)  # It seeds placement's questions.
        assert track.pack
        run = Year(track, track.pack)
        for day in range(YEAR):
            run.study(day)
        yield from run.report()


class Year:
    def __init__(self, track: Track, pack: Pack) -> None:
        self.pack, self.luck = pack, Random(1)
        self.words = {word.lemma: word for word in PackWords(pack).taught}
        self.at_school = {
            lemma
            for lemma, word in self.words.items()
            if self.luck.random() < chance_known(word.rank or 0, REACH)
        }
        self.questions = self._take_placement(track)
        self.known: Knowledge = knowledge_of(track.owner, "es")
        self.assumed = [lemma for lemma in self.words if lemma in self.known]
        self.assumed_at_first = list(self.assumed)
        self.cards: dict[str, FSRSState] = {}
        self.due: defaultdict[int, list[str]] = defaultdict(list)
        self.seen: dict[str, float] = {}
        self.counts: Counter[str] = Counter()

    def _take_placement(self, track: Track) -> int:
        words, now = PackWords(self.pack), noon_of(FIRST_DAY)
        placement = start_placement(track=track, words=words, now=now)
        while placement.finished_at is None:
            asked = questions_of(placement)
            answers = asked[-1].right if asked[-1].key in self.at_school else []
            answer_placement(
                placement=placement, words=words, number=len(asked), answers=answers, now=now
            )
        return len(placement.questions)

    def study(self, day: int) -> None:
        for lemma in self.due.pop(FIRST_DAY + day, []):
            recall = SCHEDULER.recall(self.cards[lemma], FIRST_DAY + day)
            self._ask(lemma, day, 1 if lemma in self.at_school else recall, is_review=True)
        for _ in range(min(CHECKS_PER_DAY, len(self.assumed))):
            self._spot_check(day)
        new = 0
        for lemma in (each for each in self.words if each not in self.known):
            if new == NEW_PER_DAY:
                break
            if lemma in self.at_school:
                self._set(lemma, Standing.SAID)
            else:
                new += 1
                self._ask(lemma, day, FIRST_DAY_RECALL, turns=2)
        self.counts["full days"] += new == NEW_PER_DAY

    def _spot_check(self, day: int) -> None:
        place = self.luck.randrange(len(self.assumed) // 2, len(self.assumed))
        lemma = self.assumed.pop(place)
        if lemma not in self.at_school:
            start = max(place - WORDS_DOUBTED_AFTER_A_MISS // 2, 0)
            for doubted in self.assumed[start:][:WORDS_DOUBTED_AFTER_A_MISS]:
                self.assumed.remove(doubted)
                self.known.standings.pop(entry_key(doubted, "es"), None)
        self._ask(lemma, day, lemma in self.at_school, good=Rating.EASY)

    def _ask(
        self,
        lemma: str,
        day: int,
        recall: float,
        *,
        turns: int = 1,
        is_review: bool = False,
        good: Rating = Rating.GOOD,
    ) -> None:
        """A miss is asked again in the same sitting."""
        for turn in range(MAX_TURNS_PER_CARD):
            self._show(self.words[lemma], day, is_counted=is_review and not turn, again=bool(turn))
            is_right = self.luck.random() < (FIRST_DAY_RECALL if turn else recall)
            rating = (Rating.GOOD if turn else good) if is_right else Rating.AGAIN
            review = Review(rating, FIRST_DAY + day, noon_of(FIRST_DAY + day), seed=f"{lemma}{day}")
            state = self.cards[lemma] = SCHEDULER.review(self.cards.get(lemma), review)
            if is_right and turn + 1 >= turns:
                break
        self.due[max(state.due, FIRST_DAY + day + 1)].append(lemma)
        is_known = state.due - state.reviewed >= KNOWN_INTERVAL
        self._set(lemma, Standing.REVIEWED if is_known else Standing.LEARNING)

    def _show(self, word: Word, day: int, *, is_counted: bool, again: bool) -> None:
        self.counts["answers"] += 1
        choice = choose_sentence(
            self.pack, word, known=self.known, last_seen=self._last_seen, again=again
        )
        if choice:
            self.seen[choice.sentence.text] = self.counts["answers"]
        if is_counted and day >= FIRST_MONTH:
            period = "late" if day >= YEAR - 3 * FIRST_MONTH else "early"
            for name in ("all", period):
                self.counts[f"{name} reviews"] += 1
                self.counts[f"{name} unseen"] += bool(choice and not choice.is_seen)
                self.counts[f"{name} clear"] += bool(choice and not choice.unknown)

    def _last_seen(self, texts: Collection[str]) -> dict[str, float]:
        return self.seen

    def _set(self, lemma: str, standing: Standing) -> None:
        self.known.standings[entry_key(lemma, "es")] = standing

    def report(self) -> Iterator[str]:
        counts, assumed = self.counts, self.assumed_at_first
        truly = sum(lemma in self.at_school for lemma in assumed) / len(assumed)
        learnt = [lemma for lemma in self.cards if lemma not in self.at_school]
        known = sum(self.known.of(lemma) == Standing.REVIEWED for lemma in learnt)
        figures = {
            "Words known from school": f"{len(self.at_school):,}",
            f"Assumed after {self.questions} questions": f"{len(assumed):,}, {truly:.0%} rightly",
            f"Days that brought {NEW_PER_DAY} new words": f"{counts['full days']}",
            "Words learnt, and those that can wait a week": f"{len(learnt):,}; {known:,}",
            "Answers a day": f"{counts['answers'] / YEAR:.0f}",
            "Everyday text covered at the end": f"{self.known.coverage(self.pack)[0]:.1%}",
        }
        for name, when in {"all": "after the first month", "late": "in the last 90 days"}.items():
            unseen, clear = (counts[f"{name} {each}"] for each in ("unseen", "clear"))
            reviews = counts[f"{name} reviews"]
            figures[f"Reviews in an unseen sentence, {when}"] = f"{unseen / reviews:.1%}"
            figures[f"With no other unknown word, {when}"] = f"{clear / reviews:.1%}"
        yield "| The simulated year | |"
        yield "|---|--:|"
        yield from (f"| {name} | {figure} |" for name, figure in figures.items())
