from .case import Case
from .steps import Step, note, pick_among, recall


def tell_apart(case: Case) -> list[Step]:
    """The two side by side, each of their questions with both answers on offer, then unaided."""
    assert case.rival is not None
    pair = [case.subject, case.rival]
    picks = [
        step
        for one, other in (pair, pair[::-1])
        for question in one.contrasts
        for step in pick_among(question, [other, one], case.rng)
    ]
    picks += case.coached_picks("Which one fits?")
    case.rng.shuffle(picks)
    same_way = (each for each in case.rival.questions if each.asks == case.question.asks)
    return [
        note("Side by side", subjects=pair, explanation=case.coaching.explanation),
        *picks,
        recall(next(same_way, case.rival.questions[0])),
        recall(case.question),
    ]
