from .case import Case
from .steps import Step, note, pick_among, recall


def explain_again(case: Case) -> list[Step]:
    """Checks what it builds on, explains it from its source, and asks: first easily, then fully."""
    checks = [
        recall(earlier.questions[0], notice="First, something that it builds on.")
        for earlier in case.prerequisites
    ]
    explained = note(
        "Here it is again",
        subjects=[case.subject],
        explanation=case.coaching.explanation,
        quote=case.coaching.quote,
    )
    neighbours = [case.subject, *case.prerequisites, *case.siblings]
    return [
        *checks,
        explained,
        *case.coached_picks("Which is right?"),
        *pick_among(case.subject.contrasts[0], neighbours, case.rng),
        recall(case.question),
    ]
