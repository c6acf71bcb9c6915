from apps.content.wording import shortened

QUOTED_LENGTH = 40


class SearchError(ValueError):
    """A mistake in a search. Its text is a sentence for the learner, which quotes the place."""


def quotation(text: str) -> str:
    return f"“{shortened(text, QUOTED_LENGTH)}”"
