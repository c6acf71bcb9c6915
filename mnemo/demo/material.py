from dataclasses import dataclass
from datetime import datetime

from django.conf import settings

from apps.accounts.models import Learner
from apps.content.drafts import ItemDraft
from apps.content.models import Deck
from apps.lessons.creation.extraction import content_from
from apps.lessons.creation.writing import write_lesson
from apps.lessons.models import Goal, Lesson
from apps.lessons.reading.outline import outline_of
from apps.library.starters import add_starter_deck, starters
from apps.material.files.reading import read_text
from apps.memory.operations.decks import create_deck
from apps.memory.operations.items import add_items
from apps.memory.schedulers import FSRS
from apps.tracks.models import Track
from apps.tracks.operations.areas import add_starter_area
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


@dataclass(frozen=True)
class Material:
    verbs: Deck
    track: Track
    poem: Lesson


def give_material(*, learner: Learner, now: datetime) -> Material:
    for name in STARTERS:
        add_starter_deck(owner=learner, starter=starters()[name], now=now)
    return Material(_verbs(learner, now), _track(learner, now), _poem(learner, now))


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
