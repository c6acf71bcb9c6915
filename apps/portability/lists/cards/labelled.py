"""Cards whose sides are labelled: `Q:` and `A:`, `Front:` and `Back:`, and their like."""

import re
from collections import Counter

from .lines import Card, Line, paragraphs_of

_QUESTION = "q|question|ques|front|term|word|prompt|f|frage|p|pregunta|pergunta|d|domanda|v|vraag"
_QUESTION += "|в|вопрос|问|問|问题|問題|質問|질문"
_ANSWER = "a|answer|ans|correct answer|back|definition|meaning|translation|antwort|r|réponse"
_ANSWER += "|respuesta|resposta|risposta|antwoord|о|ответ|答|答案|答え|回答|답"
_NOTE = "explanation|example|notes?|extra|hint|source"
_NUMBERING = re.compile(r"[*_]*(?:flash)?card #?\d+[:.*_]*", re.IGNORECASE)
_SURE = {"q", "question", "front"}


def _label(names: str) -> str:
    bold, mark = "[*_]{0,2}", r"(?P<mark>[:：]|[.)\-–](?= ))"
    return rf"{bold}(?P<name>{names}) ?#?\d{{0,5}}{bold} ?{mark}{bold}"


_LABEL = re.compile(_label(f"{_QUESTION}|{_ANSWER}|{_NOTE}|tags"), re.IGNORECASE)
_IS_QUESTION = re.compile(_QUESTION).fullmatch
_IS_ANSWER = re.compile(_ANSWER).fullmatch
_LATER_LABEL = re.compile(rf"(?<=[\s|,;?？]){_label(_ANSWER)}", re.IGNORECASE)
SIGN = re.compile(rf"^[-*+•#\d.) \t]{{0,12}}{_label(_QUESTION)}", re.IGNORECASE | re.MULTILINE)

Label = tuple[str, str]


def read_cards(lines: list[Line]) -> list[Card]:
    labels = _labels_of(lines)
    if labels is None:
        return []
    question, answer = labels
    cards: list[Card] = []
    side: list[Line] | None = None
    for line in lines:
        found = None if line.is_code else _LABEL.match(line.body)
        label, rest = (_key(found), line.body[found.end() :].strip()) if found else (None, "")
        if label == question:
            cards.append(Card([line.saying(rest)]))
            side = cards[-1].front
        elif label == answer and cards and not cards[-1].back:
            side = cards[-1].back = [line.saying(rest)]
        elif label and label[0] == "tags" and cards:
            cards[-1].topic = "\n".join(re.findall(r"[^\s,#]+", rest))
        elif label and re.fullmatch(_NOTE, label[0]) and cards and cards[-1].back:
            side = cards[-1].notes
            side.append(line.saying(rest))
        elif line.is_rule or line.is_heading or _NUMBERING.fullmatch(line.text):
            side = None
        elif side is not None:
            side.append(line)
    for card in cards:
        if not card.back:
            _split_one_line(card, answer)
    _drop_titles(cards)
    return cards


def _key(found: re.Match[str]) -> Label:
    return found["name"].lower(), found["mark"].replace("：", ":")


def _split_one_line(card: Card, answer: Label) -> None:
    first, *others = card.front
    labels = _LATER_LABEL.finditer(first.text)
    if found := next((each for each in labels if _key(each) == answer), None):
        card.front = [first.saying(first.text[: found.start()].rstrip(" \t|,;-–—/"))]
        card.back = [first.saying(first.text[found.end() :].strip()), *others]


def _labels_of(lines: list[Line]) -> tuple[Label, Label] | None:
    """The two labels that repeat. In a list of words, `Q: queen` and `A: ace` come only once."""
    found = [(line, match) for line in lines if (match := _LABEL.match(line.body))]
    counts = Counter(_key(match) for _, match in found)
    # The first to come wins a tie, as `Q)` does over the `D)` among its choices.
    question = max(
        (key for key in counts if _IS_QUESTION(key[0])), key=counts.__getitem__, default=None
    )
    if question is None:
        return None
    asked = counts[question]
    answers = Counter({key: count for key, count in counts.items() if _IS_ANSWER(key[0])})
    if answers.total() * 2 < asked:
        rests = (line.body[match.end() :] for line, match in found if _key(match) == question)
        answers.update(key for rest in rests for key in set(map(_key, _LATER_LABEL.finditer(rest))))
    # Beneath the choices `A.` to `D.` of a quiz comes `Answer:`.
    usable = [key for key, count in answers.items() if count * 2 >= asked]
    answer = max(usable, key=lambda key: (len(key[0]) > 1, key[1] == question[1]), default=None)
    if answer is None or _is_a_list(lines, question, answer, asked):
        return None
    return question, answer


def _is_a_list(lines: list[Line], question: Label, answer: Label, asked: int) -> bool:
    """Whether the labels are only words in a list, or the letters by which it counts."""
    name, mark = answer
    others = [line.body.lower() for line in lines if not _LABEL.match(line.body)]
    if len(name) == 1 and any(text.startswith(f"b{mark} ") for text in others):
        return True
    is_sure = question[0] in _SURE
    if asked == 1:
        return not is_sure or mark != ":" or any(": " in text for text in others)
    alike = sum(f"{mark} " in text for text in others) if mark in ":-–" else 0
    return alike > asked * (10 if is_sure else 1)


def _drop_titles(cards: list[Card]) -> None:
    """What follows a blank line may be the title of the next card, or a closing remark."""
    has_long_answers = False
    for card in cards:
        side = card.notes or card.back
        *earlier, last = paragraphs_of(side) or [[]]
        if earlier and earlier[0][-1].text and not _is_set_off(last[0]):
            is_title = (
                len(last) == 1 and len(last[0].text.split()) <= 6 and last[0].text[-1] not in ".!?"
            )
            if is_title or (card is cards[-1] and len(cards) > 1 and not has_long_answers):
                del side[-len(last) :]
            else:
                has_long_answers = True


def _is_set_off(line: Line) -> bool:
    return line.is_bullet or line.is_code or line.indent > 0
