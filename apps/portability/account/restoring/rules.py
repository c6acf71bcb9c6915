"""What some tables need beyond their fields' types. A rule edits its row or raises ValueError."""

from collections.abc import Callable
from hashlib import sha256

from pydantic import TypeAdapter

from apps.accounts.time_zones import time_zone_choices
from apps.content.drafts import ItemDraft
from apps.content.faces import Faces
from apps.content.numbers import MAX_NUMBER
from apps.content.search import fold
from apps.llm.failures import Failure
from apps.llm.models import GenerationRun
from apps.memory.schedulers import SCHEDULERS, Rating, Review
from apps.notes.models import NOTE_TYPE
from apps.notes.searching import search_text_of
from apps.reader.layout import LAYOUT

from ...anki.models import CARD_MARKS, VERSIONS
from ...anki.reading.media import CONTENT_TYPES, SVG, is_still_drawing
from ..document import Row
from .values import EARLIEST, LATEST

Status = GenerationRun.Status

ANSWERS = TypeAdapter(tuple[str, ...])
COUNTS = TypeAdapter(dict[str, int])
FACES = TypeAdapter(Faces)
OPTIONS = {name: TypeAdapter(scheduler) for name, scheduler in SCHEDULERS.items()}
LARGEST_OPTION = 100_000


def _learner(row: Row) -> None:
    if row["time_zone"] not in dict(time_zone_choices()):
        raise ValueError("this server does not know its time zone")


def _run(row: Row) -> None:
    """No job comes with a run, so one that was waiting has failed, and the learner may retry it."""
    row["restored"] = True
    if row["status"] in (Status.QUEUED, Status.RUNNING):
        row.update(status=Status.FAILED, failure=Failure.INTERRUPTED, finished_at=row["queued_at"])


def _item(row: Row) -> None:
    if not 0 < row["number"] <= MAX_NUMBER:
        raise ValueError("its number is out of range")
    draft = ItemDraft(
        **{name: row[name] for name in ("front", "back", "reading", "notes", "hooks", "origin")},
        accepted=ANSWERS.validate_python(row["accepted"]),
        accepted_fronts=ANSWERS.validate_python(row["accepted_fronts"]),
        choices=ANSWERS.validate_python(row["choices"]),
        tags=tuple(row["tags"].split()),
        faces=FACES.validate_python(row["faces"]),
    )
    row.update(fingerprint=draft.fingerprint, search_text=draft.search_text)


def _bin_entry(row: Row) -> None:
    FACES.validate_python(row["faces"])


def _media(row: Row) -> None:
    if row["content_type"] not in CONTENT_TYPES.values():
        raise ValueError("it is not a picture, sound or film")
    if row["content_type"] == SVG and not is_still_drawing(row["data"]):
        raise ValueError("this drawing is broken, has a script or loads from elsewhere")
    row["size"] = len(row["data"])


def _revision(row: Row) -> None:
    text = row["text"]
    row.update(sha256=sha256(text.encode()).hexdigest(), length=len(text), search_text=fold(text))


def _card(row: Row) -> None:
    day = row["buried_until"]
    if day is not None and not EARLIEST.toordinal() < day < LATEST.toordinal():
        raise ValueError("it is buried until a day that is out of range")


def _scheduler(row: Row) -> None:
    """Jobs that serve every learner run these options, so they are tried here first."""
    name, options = row["scheduler_name"], row["options"]
    try:
        checked = OPTIONS[name].validate_python(options)
        numbers = [value for value in vars(checked).values() if isinstance(value, int | float)]
        if not all(0 <= number <= LARGEST_OPTION for number in numbers):
            raise ValueError("An option is out of range.")
        scheduler = SCHEDULERS[name](**options)
        for rating in Rating:
            scheduler.standing(scheduler.review(None, Review(rating, 1, EARLIEST)))
    except (ArithmeticError, LookupError, TypeError, ValueError) as error:
        raise ValueError("no scheduler has this name and these options") from error


def _note(row: Row) -> None:
    row["search_text"] = search_text_of(row["fields"])


def _note_type(row: Row) -> None:
    NOTE_TYPE.validate_python(row["definition"])


def _exchange(row: Row) -> None:
    CARD_MARKS.validate_python(row["cards"])
    times = [version.modified for version in VERSIONS.validate_python(row["versions"])]
    if not times or max(map(abs, times)) >= 2**63:
        raise ValueError("it has no version, or one whose time is out of range")


def _chapter(row: Row) -> None:
    COUNTS.validate_python(row["lemmas"], strict=True)


def _page(row: Row) -> None:
    LAYOUT.validate_python(row["stored_layout"])


RULES: dict[str, Callable[[Row], None]] = {
    "accounts.learner": _learner,
    "llm.generationrun": _run,
    "content.binentry": _bin_entry,
    "content.item": _item,
    "content.media": _media,
    "content.sourcerevision": _revision,
    "memory.card": _card,
    "memory.policy": _scheduler,
    "memory.schedulerdefaults": _scheduler,
    "notes.note": _note,
    "notes.storednotetype": _note_type,
    "portability.exchange": _exchange,
    "reader.chapter": _chapter,
    "reader.page": _page,
}
