"""The conversation that the page and the terminal share."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.content.models import Deck
from apps.content.wording import shortened
from apps.memory.operations.clock import recover_from_clock
from apps.practice.operations.sessions import end_session

from .commands import IMPORT, answers, quizzes, sets
from .commands.base import Turn, plain
from .models import LINES, Conversation, Exchange
from .parsing import find_command, is_answer, nearest_command
from .replies import Line, Refusal, line

IDLE_MINUTES = 30
EXCHANGES_KEPT = 100
LONGEST_SAID_KEPT = 500
MAX_MEGABYTES = 5
MAX_SIZE = MAX_MEGABYTES * 1024 * 1024


@dataclass(frozen=True)
class Message:
    text: str
    follows: int | None = None
    """The last exchange that the sender has seen, by which a repeat or a late answer is known."""
    attachment: bytes | None = None
    file_name: str = ""
    text_only: bool = False

    @property
    def said(self) -> str:
        text = plain(f"{self.text[: LONGEST_SAID_KEPT + 1]} {self.file_name}")
        return shortened(text, LONGEST_SAID_KEPT)


def send(*, learner: Learner, message: Message, now: datetime) -> Exchange:
    """Replies to a message. One that is sent twice gets the first reply back."""
    with learner_lock(learner.pk):
        return _reply(_conversation_of(learner, now), message, now)


def _reply(conversation: Conversation, message: Message, now: datetime) -> Exchange:
    if message.follows is not None:
        earlier = conversation.exchanges.filter(follows=message.follows, said=message.said)
        if first := earlier.first():
            return first
    turn = Turn(conversation, now, message.attachment, message.text_only)
    lapse = _lapse(turn)
    before = conversation.question
    try:
        lines = _respond(turn, message, has_lapsed=bool(lapse))
    except Refusal as refusal:
        lines = [refusal.line]
    if conversation.running_quiz and not any("question" in each.tone for each in lines):
        lines += quizzes.ask(turn)
    conversation.active_at = now
    moved_on = conversation.question != before
    return _record(turn, [*lapse, *lines], message, moved_on=moved_on)


def open_chat(*, learner: Learner, now: datetime, deck: Deck | None = None) -> Conversation:
    """The conversation as it stands now, with `deck` as its active set if one is given."""
    with learner_lock(learner.pk):
        conversation = _conversation_of(learner, now)
        turn = Turn(conversation, now)
        lines = _lapse(turn)
        if deck and deck != conversation.deck:
            lines += sets.switch(turn, deck)
        if lines:
            _record(turn, lines, Message(""), moved_on=True)
    return conversation


def _conversation_of(learner: Learner, now: datetime) -> Conversation:
    """A set that has been deleted stops being the active one, and its quiz ends."""
    recover_from_clock(learner=learner, now=now)
    conversation, _ = Conversation.objects.get_or_create(owner=learner)
    conversation.owner = learner
    deck = conversation.deck
    if (deck and deck.bin_entry_id) or (conversation.quiz and deck is None):
        if quiz := conversation.running_quiz:
            end_session(session=quiz, now=now)
        conversation.deck = conversation.quiz = conversation.attempt = None
        conversation.save()
    return conversation


def _lapse(turn: Turn) -> list[Line]:
    idle = turn.now - turn.conversation.active_at
    if not turn.conversation.running_quiz or idle < timedelta(minutes=IDLE_MINUTES):
        return []
    why = f"The quiz lapsed after {IDLE_MINUTES} idle minutes; your answers are kept."
    return quizzes.finish(turn, why)


def _respond(turn: Turn, message: Message, *, has_lapsed: bool) -> list[Line]:
    conversation, text = turn.conversation, message.text.strip()
    if max(len(text), len(message.attachment or b"")) > MAX_SIZE:
        raise Refusal(f"That is over {MAX_MEGABYTES} MB. The Import page takes larger files.")
    if message.attachment is not None:
        return IMPORT.run(turn, "")
    if not message.said:
        raise Refusal("Type a command or an answer. “study help” lists the commands.")

    if conversation.running_quiz and is_answer(text, conversation.question):
        _refuse_if_late(conversation, message)
        return answers.answer(turn, text)
    if found := find_command(text):
        command, argument = found
        if command.about_last_question:
            _refuse_if_late(conversation, message)
        return command.run(turn, argument)
    if has_lapsed:
        return [quizzes.WHAT_NEXT]
    _refuse_if_late(conversation, message)
    return [line(f"Unknown command. Did you mean “{nearest_command(text).usage}”?")]


def _refuse_if_late(conversation: Conversation, message: Message) -> None:
    if message.follows is not None and message.follows < conversation.moved_on_in:
        raise Refusal("The quiz had moved on before that arrived, so it was not counted.")


def _record(turn: Turn, lines: list[Line], message: Message, *, moved_on: bool) -> Exchange:
    conversation = turn.conversation
    exchange = conversation.exchanges.create(
        follows=message.follows,
        said=message.said,
        reply=LINES.dump_python(lines, mode="json"),
        export=turn.export,
    )
    if moved_on:
        conversation.moved_on_in = exchange.pk
    conversation.save()
    kept = conversation.exchanges.order_by("-id")[:EXCHANGES_KEPT]
    conversation.exchanges.exclude(id__in=kept.values("id")).delete()
    return exchange
