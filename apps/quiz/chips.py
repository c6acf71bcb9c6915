"""The commands that the page offers as buttons, for the moment the conversation is at."""

from dataclasses import dataclass

from apps.content.deck_names import parts_of
from apps.content.outline import outline_of
from apps.practice.history import history_of
from apps.practice.models import Verdict
from apps.practice.queries import answer_to_keep

from .commands.answers import last_judgement
from .models import Conversation

MOST_SETS_OFFERED = 8


@dataclass(frozen=True)
class Chip:
    label: str
    message: str
    is_opening: bool = False
    """It only starts a message, which the learner finishes."""


def corrections(conversation: Conversation) -> list[Chip]:
    """Each has a leading slash, since “I was right” can also be the answer to a question."""
    judgement = last_judgement(conversation)
    if judgement is None:
        return []
    offered = [
        (judgement.verdict != Verdict.CORRECT, Chip("I was right", "/I was right")),
        (bool(answer_to_keep(judgement)), Chip("Keep my answer", "/study keep")),
        (judgement.verdict != Verdict.WRONG, Chip("I was wrong", "/I was wrong")),
    ]
    return [chip for applies, chip in offered if applies]


def next_steps(conversation: Conversation) -> list[Chip]:
    last = conversation.exchanges.order_by("id").last() if conversation.removal_id else None
    just_removed = last is not None and "study remove" in last.said.casefold()
    return [Chip("Undo", "/study undo")] * just_removed + _steps(conversation)


def _steps(conversation: Conversation) -> list[Chip]:
    if conversation.running_quiz:
        return [Chip("I don’t know", "/I don't know"), Chip("Stop", "/study quiz stop")]
    anywhere = [Chip("New deck", "study create ", is_opening=True), Chip("Help", "study help")]
    if conversation.deck is None:
        outline = outline_of(conversation.owner_id).values()
        decks = sorted((each for each in outline if not each.archived), key=lambda d: len(d.path))
        del decks[MOST_SETS_OFFERED:]
        chips = [Chip(" › ".join(parts_of(each.name)), f"study set {each.name}") for each in decks]
        return [*chips, *anywhere]
    chips = []
    if conversation.quiz:
        chips.append(Chip("Continue", "study quiz continue"))
        if history_of(conversation.quiz).outstanding_misses():
            chips.append(Chip("Review mistakes", "study quiz review"))
    return [
        *chips,
        Chip("Quiz", "study quiz"),
        Chip("Reverse quiz", "study quiz reverse"),
        Chip("Add a word", "study add ", is_opening=True),
        Chip("Due", "study due"),
        Chip("Stats", "study stats"),
        Chip("Decks", "study list"),
        Chip("Export", "study export"),
        *anywhere,
    ]
