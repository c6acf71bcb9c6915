"""Words and fields. Both are matched against search text, which is in sections."""

from collections import defaultdict

from django.db.models import Exists, OuterRef, Q

from apps.content.search import Section, end_of, fold
from apps.notes.models import Note
from apps.notes.searching import without_markup
from apps.notes.stock import CLOZE, STOCK_TYPES

from ..patterns import Pattern, like
from ..syntax import Term
from .base import NOTHING, Condition, Library

ITEM_FIELDS = {
    "front": Section.FRONT,
    "back": Section.BACK,
    "reading": Section.READING,
    "notes": Section.NOTES,
    "extra": Section.NOTES,
}
TAGS_START = end_of(Section.TAGS - 1)
# Classes such as \w would follow PostgreSQL's locale.
IN_A_SECTION = "[^\x01-\x08\U00100000-\U0010ffff]"
NO_LETTER = "\x01-/:-@\\[-^`{-\xbf\u2000-\u206f\u3000-\u303f\U00100000-\U0010ffff"
NO_REGEX = "regular expressions cannot be used; * stands for any text, and _ for one character"


def words(term: Term, library: Library) -> Condition:
    return anywhere(term.value, library)


def anywhere(text: str, library: Library) -> Condition:
    """In what an item says or its cards show, or in any field of its note, but not in its tags."""
    pattern, in_note = Pattern.of(text), _in_note(text)
    of_item = like(f"%{pattern.as_like()}%{TAGS_START}%") & _underscores_fit(pattern)
    if pattern.has_inner_star:
        # Cards repeat their note's text, so a star could reach from one copy into the next.
        of_item &= _has_no_other_fields(library)
    of_note = like(f"%{in_note.as_like()}%") & _underscores_fit(in_note)
    return Condition(item=of_item | with_note(of_note, library))


def whole_word(term: Term, library: Library) -> Condition:
    word = Pattern.of(term.value).as_regex(f"[^{NO_LETTER}]")
    bounded = f"(?:^|[{NO_LETTER}]){word}(?=[{NO_LETTER}])"
    somewhere = like(f"%{Pattern.of(term.value).as_like()}%")
    of_item = somewhere & Q(search_text__regex=f"{bounded}[^{TAGS_START}]*{TAGS_START}")
    of_note = somewhere & Q(search_text__regex=bounded)
    return Condition(item=of_item | with_note(of_note, library))


def regex(term: Term, library: Library) -> Condition:
    raise term.mistake(NO_REGEX)


def has_field(name: str, library: Library) -> bool:
    return bool(_item_fields(name) or _note_fields(name, library))


def field(term: Term, library: Library) -> Condition:
    """The whole of a field of that name must match."""
    if term.value.startswith("re:"):
        raise term.mistake(NO_REGEX)
    value = term.value.removeprefix("nc:")
    of_note = of_item = NOTHING
    for place, types in _note_fields(term.name, library).items():
        of_note |= Q(note_type__in=types) & _section_is(place, _in_note(value))
    for section in _item_fields(term.name):
        of_item |= _section_is(section, Pattern.of(value))
    return Condition(item=with_note(of_note, library) | (of_item & _has_no_other_fields(library)))


def with_note(condition: Q, library: Library) -> Q:
    notes = Note.objects.filter(
        condition, library.narrowed("item"), note_type__in=library.note_types
    )
    return Q(id__in=notes.values("item"))


def _item_fields(name: str) -> list[Section]:
    pattern = Pattern.of(name)
    return sorted({section for each, section in ITEM_FIELDS.items() if pattern.matches(each)})


def _note_fields(name: str, library: Library) -> dict[int, list[int]]:
    """The ids of the note types that have such a field, by its place in them."""
    pattern, types = Pattern.of(name), defaultdict(list)
    for pk, note_type in library.note_types.items():
        for place, each in enumerate(note_type.fields):
            # Anki's name for it, by which add-ons ask.
            alias = "back extra" if note_type == CLOZE and each == "Extra" else each
            if pattern.matches(fold(each)) or pattern.matches(fold(alias)):
                types[place].append(pk)
    return types


def _in_note(text: str) -> Pattern:
    """An add-on asks for a field by its HTML. A tag alone is text, or it would match anything."""

    def as_stored(piece: str) -> str:
        bare = without_markup(piece)
        return fold(bare if bare.strip() else piece)

    return Pattern.of(text, as_stored)


def _underscores_fit(pattern: Pattern) -> Q:
    """To LIKE, `_` may be the end of a section."""
    runs = (Pattern((run,)).as_regex(IN_A_SECTION) for run in pattern.runs if len(run) > 1)
    return Q(*(("search_text__regex", run) for run in runs))


def _section_is(section: int, pattern: Pattern) -> Q:
    start = f"%{end_of(section - 1)}" if section else ""
    return like(f"{start}{pattern.as_like()}{end_of(section)}%")


def _has_no_other_fields(library: Library) -> Q:
    """Whatever was written here has a front and a back. A note from Anki has its own fields."""
    foreign = [pk for pk, each in library.note_types.items() if each not in STOCK_TYPES]
    notes = Note.objects.filter(item=OuterRef("id"), note_type__in=foreign)
    return ~Q(Exists(notes.exclude(search_text=""))) if foreign else Q()
