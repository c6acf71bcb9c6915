"""Answering a question, and correcting the verdict."""

from apps.content.limits import MAX_ACCEPTED_ANSWERS, MAX_ACCEPTED_LENGTH
from apps.content.operations import accept_answer
from apps.memory.sides import Side
from apps.practice.exercises.base import TryAgain
from apps.practice.exercises.questions import thawed_sides
from apps.practice.history import history_of
from apps.practice.matching import MAX_ANSWER_LENGTH
from apps.practice.models import Attempt, Judgement, Verdict
from apps.practice.operations.answers import submit_answer
from apps.practice.operations.judgements import overturn
from apps.practice.queries import answer_to_keep

from ..models import Conversation
from ..replies import MEDIA_OR_FORMULA, Line, Refusal, line, named
from .base import Turn, plain
from .quizzes import ask, cannot_show, score


def answer(turn: Turn, text: str) -> list[Line]:
    question = turn.conversation.question
    if question is None:
        is_running = turn.conversation.running_quiz
        raise Refusal("That card has been removed." if is_running else "No quiz is running.")
    if cannot_show(turn, question):
        raise Refusal("That question cannot be shown here, so the answer was not counted.")
    if len(text) > MAX_ANSWER_LENGTH:
        raise Refusal(f"An answer can have {MAX_ANSWER_LENGTH:,} characters at most.")
    try:
        attempt = submit_answer(exercise=question, answer={"answer": plain(text)}, now=turn.now)
    except TryAgain as again:
        raise Refusal(f"That is {again}.") from again
    turn.conversation.attempt = attempt
    first, *rest = ask(turn, "Next: ")
    if attempt.verdict == Verdict.CORRECT and turn.conversation.running_quiz:
        return [line("✓ Correct! ", *first.parts, tone="correct question")]
    return [*_verdict(attempt), first, *rest]


def give_up(turn: Turn, argument: str) -> list[Line]:
    return answer(turn, "")


def was_right(turn: Turn, argument: str) -> list[Line]:
    lines = _overturn(turn, Verdict.CORRECT, "✓ Counted as right.")
    if typed := answer_to_keep(_judgement(turn)):
        offer = ("Send “study keep” to accept “", named(typed), "” from now on.")
        lines.append(line(*offer, tone="aside"))
    return lines


def was_wrong(turn: Turn, argument: str) -> list[Line]:
    return _overturn(turn, Verdict.WRONG, "✗ Counted as wrong.")


def keep(turn: Turn, argument: str) -> list[Line]:
    judgement = _judgement(turn)
    card, typed = judgement.card, answer_to_keep(judgement)
    if not typed:
        raise Refusal("There is no new answer to keep. “I was right” offers one.")
    if not accept_answer(item=card.item, direction=card.variant, answer=typed):
        raise Refusal(
            f"A card can have {MAX_ACCEPTED_ANSWERS} alternatives of {MAX_ACCEPTED_LENGTH} "
            "characters at most. Edit it in the Library."
        )
    return [line("“", named(typed), "” is accepted from now on.")]


def last_judgement(conversation: Conversation) -> Judgement | None:
    attempt = conversation.attempt
    return attempt.standing_judgements.filter(card__bin_entry=None).first() if attempt else None


def _judgement(turn: Turn) -> Judgement:
    if judgement := last_judgement(turn.conversation):
        return judgement
    raise Refusal("There is no verdict to correct yet.")


def _overturn(turn: Turn, verdict: Verdict, outcome: str) -> list[Line]:
    judgement = _judgement(turn)
    overturn(judgement=judgement, verdict=verdict, now=turn.now)
    history = history_of(judgement.attempt.exercise.session)
    return [line(f"{outcome} {score(history)}", tone=verdict.value)]


def _verdict(attempt: Attempt) -> list[Line]:
    if attempt.verdict == Verdict.CORRECT:
        return [line("✓ Correct!", tone="correct")]
    judgement = attempt.standing_judgements.get()
    expected = thawed_sides(attempt.exercise.content).answer
    html = expected.html if MEDIA_OR_FORMULA.search(expected.html) else ""
    shown = Side(plain(expected.text), expected.language, html=html)
    if attempt.verdict == Verdict.CLOSE:
        return [line("✓ Close! Answer: ", shown, f" ({judgement.reason})", tone="close")]
    lines = [line("✗ Wrong! Answer: ", shown, tone="wrong")]
    if judgement.mistaken_for_id:
        lines.append(line(f"({plain(judgement.reason)})", tone="aside"))
    return lines
