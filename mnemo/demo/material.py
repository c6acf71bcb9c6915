from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.content.drafts import ItemDraft
from apps.content.models import Deck, Item
from apps.content.operations import find_or_create_items
from apps.leitner.exams.operations import set_exam
from apps.lessons.creation.extraction import content_from
from apps.lessons.creation.writing import write_lesson
from apps.lessons.models import Goal, Lesson
from apps.lessons.reading.outline import outline_of
from apps.library.starters import add_starter_deck, starters
from apps.material.files.reading import read_text
from apps.memory.operations.decks import create_deck
from apps.memory.operations.items import add_items
from apps.memory.schedulers import FSRS
from apps.notes.drafts import with_formulas_and_code, with_gaps
from apps.notes.operations import write_notes
from apps.reader.shelving import start_adding
from apps.tracks.models import AssumedWord, Track
from apps.tracks.operations.areas import add_starter_area
from apps.tracks.operations.course import assume_word, open_course
from apps.tracks.operations.grammar import tick_factors
from apps.tracks.operations.tracks import create_track

STARTERS = ("japanese", "spanish", "capitals")
FACTORS_TICKED = 4
VERBS = {
    "to know (a person)": "kennen",
    "to know (a fact)": "wissen",
    "to lay": "legen",
    "to lie (down)": "liegen",
    "to ask (a question)": "fragen",
    "to ask (for something)": "bitten",
}
CHEMISTRY = {
    "Chemistry::Gases": [
        with_gaps(ItemDraft("Air is mostly {{c1::nitrogen}} and {{c2::oxygen}}.", "")),
        with_formulas_and_code(ItemDraft("The ideal gas law", r"\(pV = nRT\)")),
        ItemDraft("The lightest gas", "hydrogen"),
    ],
    "Chemistry::Acids": [
        with_gaps(ItemDraft("An acid and a base make {{c1::a salt}} and {{c2::water}}.", "")),
        with_formulas_and_code(ItemDraft("Sulfuric acid", r"\(\ce{H2SO4}\)")),
        ItemDraft("The pH of pure water at 25 °C", "7"),
    ],
}
FRENCH_KNOWN = "le un il de à et ne pas dans son mais où qui avec être très jour petit maison chat"
DAYS_TO_EXAM = 10
EXAM_LIMIT = 200


@dataclass(frozen=True)
class Material:
    verbs: Deck
    track: Track
    poem: Lesson


def give_material(*, learner: Learner, now: datetime) -> Material:
    for name in STARTERS:
        add_starter_deck(owner=learner, starter=starters()[name], now=now)
    return Material(_verbs(learner, now), _track(learner, now), _poem(learner, now))


def give_new_things(*, learner: Learner, now: datetime) -> None:
    """What the learner has added today: an exam, a course, and a story that the worker shelves."""
    with learner_lock(learner.pk):
        for name, drafts in CHEMISTRY.items():
            deck = create_deck(owner=learner, name=name, scheduler=FSRS.name, now=now)
            item_ids = find_or_create_items(
                owner=learner, drafts=drafts, kind=Item.Kind.WORD, languages=("en", "en"), now=now
            )
            write_notes(deck=deck, drafts=drafts, item_ids=item_ids)
        chemistry = learner.decks.get(name="Chemistry")
        day = learner.study_date(now) + timedelta(days=DAYS_TO_EXAM)
        set_exam(learner=learner, subject=chemistry, day=day, daily_limit=EXAM_LIMIT, now=now)
        french = create_track(owner=learner, language="fr", now=now)
        for word in FRENCH_KNOWN.split():
            assume_word(track=french, word=word, reason=AssumedWord.Reason.SAID, now=now)
        open_course(track=french, now=now)
    story = (settings.FIXTURES_ROOT / "demo" / "story.txt").read_text(encoding="utf-8")
    title = "Le chat du boulanger (model-written)"
    start_adding(owner=learner, title=title, language="fr", text=story, now=now)


def _verbs(learner: Learner, now: datetime) -> Deck:
    deck = create_deck(
        owner=learner,
        name="German: tricky verbs",
        front_language="en",
        back_language="de",
        ask_by=Deck.AskBy.TYPED,
        scheduler=FSRS.name,
        now=now,
    )
    add_items(deck=deck, drafts=[ItemDraft(*pair) for pair in VERBS.items()], now=now)
    return deck


def _track(learner: Learner, now: datetime) -> Track:
    track = create_track(owner=learner, language="el", descriptor="basic travel", now=now)
    keys = [factor.key for factor in track.bundle.factors[:FACTORS_TICKED]]
    tick_factors(track=track, keys=keys, now=now)
    add_starter_area(track=track, starter=track.bundle.areas[0], now=now)
    return track


def _poem(learner: Learner, now: datetime) -> Lesson:
    text = (settings.FIXTURES_ROOT / "demo" / "poem.txt").read_text(encoding="utf-8")
    content = content_from(outline_of(read_text(text)))
    return write_lesson(owner=learner, name="Hope", content=content, goal=Goal.VERBATIM, now=now)
