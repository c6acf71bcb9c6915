"""Starting and ending quizzes, and putting their questions."""

from dataclasses import asdict, replace

from apps.content import tree
from apps.content.models import Direction
from apps.memory.operations.cards import give_cards
from apps.memory.sides import Side
from apps.practice.exercises.questions import thawed_sides
from apps.practice.figures import Figures
from apps.practice.history import History, history_of
from apps.practice.models import Exercise, Session
from apps.practice.operations.sessions import (
    advance,
    end_session,
    start_session,
    withdraw_open_exercise,
)
from apps.remediation.queries import questions

from ..planners import Quiz, QuizOptions
from ..queries import cards_to_ask, items_without_card, needs_page, waiting
from ..replies import Line, Refusal, line, named
from .base import Turn, plain

USUAL_SIZE = 10
MAX_SIZE = 1000
WHAT_NEXT = line(
    "“study quiz continue” asks more, “study quiz review” repeats your mistakes, "
    "and “study stats” shows your progress.",
    tone="aside",
)


def start(turn: Turn, argument: str) -> list[Line]:
    size, direction = USUAL_SIZE, Direction.FORWARD
    for word in plain(argument).casefold().split():
        if word == Direction.REVERSE:
            direction = Direction.REVERSE
        elif word.isdecimal() and len(word) <= len(str(MAX_SIZE)) and 0 < int(word) <= MAX_SIZE:
            size = int(word)
        else:
            raise Refusal(f"Send “study quiz [N] [reverse]”, with N from 1 to {MAX_SIZE:,}.")
    return _ask_due(turn, direction, size)


def carry_on(turn: Turn, argument: str) -> list[Line]:
    last = turn.conversation.quiz
    if last is None:
        return start(turn, "")
    if not last.ended_at:
        return ask(turn)
    options = QuizOptions(**last.options)
    return _ask_due(turn, options.direction, options.size, *history_of(last).card_ids)


def review(turn: Turn, argument: str) -> list[Line]:
    last = turn.conversation.quiz
    missed = history_of(last).outstanding_misses() if last else []
    if last is None or not missed:
        raise Refusal("There are no mistakes to review. “study quiz continue” asks more.")
    options = QuizOptions(**last.options)
    return _begin(turn, options.direction, options.size, missed)


def stop(turn: Turn, argument: str) -> list[Line]:
    if turn.conversation.running_quiz is None:
        raise Refusal("No quiz is running. “study quiz” starts one.")
    return [*finish(turn, "Quiz stopped."), WHAT_NEXT]


def finish(turn: Turn, why: str) -> list[Line]:
    quiz = turn.conversation.quiz
    assert quiz is not None
    end_session(session=quiz, now=turn.now)
    return [line(f"{why} {score(history_of(quiz))}")]


def ask(turn: Turn, *opening: str) -> list[Line]:
    """The open question, or else the next one, or else the summary."""
    quiz = turn.conversation.quiz
    assert quiz is not None
    position = advance(session=quiz, now=turn.now)
    while isinstance(position.asking, Exercise) and cannot_show(turn, position.asking):
        _leave_out(quiz, position.asking)
        position = advance(session=quiz, now=turn.now)
    if not isinstance(position.asking, Exercise):
        summary = line(f"Quiz complete! {score(position.history)}", tone="summary")
        return [summary, *_mistakes(turn), WHAT_NEXT]
    prompt = thawed_sides(position.asking.content).prompt
    number = len(position.history.turns) + 1
    shown = Side(plain(prompt.text), prompt.language, html=prompt.html)
    return [line(*opening, f"[{number}] ", shown, " = ???", tone="question")]


def score(history: History) -> str:
    figures = Figures.of(each.verdict for each in history.turns)
    return f"Score: {figures.right}/{figures.graded}{figures.others}"


def cannot_show(turn: Turn, question: Exercise) -> bool:
    return turn.text_only and needs_page(thawed_sides(question.content))


def _leave_out(quiz: Session, question: Exercise) -> None:
    """Drops its whole item, or a check on a repair would ask it again. Its cards stay due."""
    withdraw_open_exercise(quiz)
    options = QuizOptions(**quiz.options)
    dropped = {str(card.uuid) for card in question.asked.item.cards.all()}
    cards = [each for each in options.cards if each not in dropped]
    quiz.options = asdict(replace(options, cards=cards))
    quiz.save(update_fields=["options"])


def _mistakes(turn: Turn) -> list[Line]:
    """A terminal cannot show the questions themselves, so it is told where they are."""
    return [
        line("“", named(episode.item.front), "” can be repaired under Mistakes.", tone="aside")
        for episode in questions(turn.learner, turn.now)
    ]


def _ask_due(turn: Turn, direction: str, size: int, *just_asked: int) -> list[Line]:
    deck = turn.deck
    for holder, lacking in items_without_card(deck, direction).items():
        give_cards(deck=holder, item_ids=lacking, directions=[Direction(direction)])
    card_ids = cards_to_ask(
        deck, direction, size=size, now=turn.now, text_only=turn.text_only, last=just_asked
    )
    if card_ids:
        return _begin(turn, direction, size, card_ids)
    if not tree.entries_in_tree(deck).exists():
        return [line("“", named(deck.name), "” is empty. Try “study add SOURCE = TARGET”.")]
    left = waiting(deck, direction, turn.now)
    if left.due or left.new:
        why = "has pictures, sound, formulas or long answers"
        why = why if turn.text_only else "has no short answer to type"
        return [line(f"What is left {why}. Study it as flashcards.")]
    return [line("Nothing is due in this direction. “study due” shows what comes next.")]


def _begin(turn: Turn, direction: str, size: int, card_ids: list[int]) -> list[Line]:
    uuids = dict(turn.learner.cards.filter(pk__in=card_ids).values_list("pk", "uuid"))
    options = QuizOptions(direction, size, [str(uuids[card_id]) for card_id in card_ids])
    conversation = turn.conversation
    lines = finish(turn, "Quiz stopped.") if conversation.running_quiz else []
    conversation.attempt = None
    conversation.quiz = start_session(
        learner=turn.learner,
        kind=Quiz.kind,
        now=turn.now,
        deck=turn.deck,
        options=asdict(options),
        budget_count=len(card_ids),
    )
    return [*lines, *ask(turn)]
