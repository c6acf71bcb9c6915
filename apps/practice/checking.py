"""Checking a typed answer against a card, knowing the learner's other cards."""

from django.db.models import Q
from django.db.models.functions import Length

from apps.content.models import Item
from apps.content.search import words_in
from apps.content.word_index import having_word
from apps.memory.models import Card
from apps.memory.sides import Sides, item_sides

from .matching import AnswerKey, OtherCard, Result, Strictness, check

MOST_RIVALS = 200


def answer_key(sides: Sides) -> AnswerKey:
    return AnswerKey(
        expected=sides.answer.text,
        accepted=sides.accepted,
        reading=sides.answer.reading,
        language=sides.answer.language,
        prompt=sides.prompt.text,
        is_sequence=sides.prompt.html.count('class="gap"') > 1,
    )


def check_answer(
    typed: str, *, card: Card, sides: Sides, strictness: Strictness
) -> tuple[Result, int | None]:
    """The result, and the id of the other item whose answer was typed, if any."""
    key = answer_key(sides)
    rivals = {} if typed == key.expected else _rivals(typed, card, sides)
    result = check(typed, key, others=rivals, strictness=strictness)
    return result, rivals[result.other] if result.other else None


def _rivals(typed: str, card: Card, sides: Sides) -> dict[OtherCard, int]:
    """Other items in the same two languages that the typed text could be the answer to."""
    # Of two as long, the first is often an article, which a great many items have.
    longest_word = max(reversed(words_in(typed)), key=len, default="")
    if not longest_word:
        return {}
    asked, answered = sides.prompt.language, sides.answer.language
    items = (
        Item.objects.filter(
            Q(front_language=asked, back_language=answered)
            | Q(front_language=answered, back_language=asked),
            having_word(card.owner_id, longest_word),
            kind=card.item.kind,
        )
        .exclude(pk=card.item_id)
        .order_by(Length("front") + Length("back"))
    )
    answer_is_back = sides.answer.text == card.item.back
    rivals = {}
    for item in items[:MOST_RIVALS]:
        front, back = item_sides(item)
        on_back = answer_is_back if asked == answered else back.language == answered
        prompt, answer = (front, back) if on_back else (back, front)
        accepted = item.accepted if on_back else item.accepted_fronts
        for text in filter(None, (answer.text, answer.reading, *accepted)):
            rivals[OtherCard(text, prompt.text)] = item.pk
    return rivals
