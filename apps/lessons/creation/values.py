"""A lesson as plain values: what is previewed, written, revised and copied."""

from dataclasses import dataclass
from hashlib import sha256

Range = tuple[int, int]


@dataclass(frozen=True)
class TidbitDraft:
    origin: str
    """Its key within the lesson. It outlasts a rewording, and so does its history."""
    concept: str
    definition: str
    spans: tuple[Range, ...] = ()
    """Half-open ranges of the lesson's text."""
    depends_on: tuple[str, ...] = ()
    """The origins of other tidbits."""
    stanza: int | None = None
    notes: str = ""
    tags: tuple[str, ...] = ()
    difficulty: int = 2
    by_hand: bool = False
    by_model: bool = False
    run_id: int | None = None
    choices: tuple[str, ...] = ()
    rubric: str = ""


@dataclass(frozen=True)
class LessonContent:
    form: str
    text: str
    """Empty for a lesson made from a topic alone."""
    tidbits: tuple[TidbitDraft, ...]
    title: str = ""
    author: str = ""
    language: str = ""
    headings: tuple[str, ...] = ()
    """Lines of the text."""

    @property
    def digest(self) -> str:
        return sha256(repr(self).encode()).hexdigest()

    def quote(self, tidbit: TidbitDraft) -> str:
        return " … ".join(self.text[start:end] for start, end in tidbit.spans)

    def tidbit(self, origin: str) -> TidbitDraft | None:
        return next((tidbit for tidbit in self.tidbits if tidbit.origin == origin), None)

    def check(self) -> None:
        """Raises `ValueError` unless every tidbit has a key of its own and sound evidence."""
        if len({tidbit.origin for tidbit in self.tidbits}) < len(self.tidbits):
            raise ValueError("Two tidbits have the same origin.")
        for tidbit in self.tidbits:
            if self.text and not tidbit.spans:
                raise ValueError(f"{tidbit.concept!r} cites no passage.")
            if not all(0 <= start < end <= len(self.text) for start, end in tidbit.spans):
                raise ValueError(f"{tidbit.concept!r} cites a passage outside the text.")


@dataclass(frozen=True)
class Pairing:
    """A reworded passage. A preview holds one of its two tidbits, as the learner chooses."""

    was: str
    """The passage before."""
    old: TidbitDraft
    """The tidbit with the history, in the new words."""
    new: TidbitDraft


@dataclass(frozen=True)
class Preview:
    """Tidbits before they are saved. The sets hold origins."""

    content: LessonContent
    dropped: frozenset[str] = frozenset()
    pairings: tuple[Pairing, ...] = ()
    edited: frozenset[str] = frozenset()
    """Changed, dropped or kept by the learner in this preview."""


@dataclass(frozen=True)
class Provenance:
    """Where a lesson's text came from. `kind` is a `Source.Kind`."""

    kind: str = "text"
    name: str = ""
    url: str = ""
    run_id: int | None = None
    """The run that transcribed it."""
