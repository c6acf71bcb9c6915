"""Which changes of form a prompt leaves to the translator."""

import re

from apps.material.lemmas import lemma_of
from apps.material.words import base_code, words_of

# English does not say whom "you" is, or the gender of these.
ADDRESSES = re.compile(r"\b(?:you|your|yours|yourself|please|let's|they|them|their|it|its)\b")
OPENS_A_STATEMENT = re.compile(
    r"(?:i|he|she|we|the|an?|this|that|these|those|my|his|her|our|there|what|who|where|when|why"
    r"|how|is|are|was|were|does|did|has|can|every\w*|some\w*|no\w*|all|many|most)\b"
)
GENDER_ENDINGS = {
    **dict.fromkeys(["es", "pt", "ca"], ({"o", "a", ""}, {"os", "as", "es"})),
    "it": ({"o", "a"}, {"i", "e"}),
    "fr": ({"", "e"}, {"s", "es"}),
    "de": ({"", "in"}, {"", "innen", "e"}),
    "el": ({"ος", "η", "α", "ός", "ή", "ιά"}, {"οι", "ες", "οί", "ές"}),
    **dict.fromkeys(["ru", "uk"], ({"", "а", "ый", "ий", "ой", "ая"},)),
    **dict.fromkeys(["pl", "cs", "sk"], ({"", "a", "y", "ý", "á"}, {"em", "am"})),
}


def leaves_forms_open(prompt: str, prompt_language: str, answer_language: str) -> bool:
    """Other languages mostly have several tenses for one of English's, and several ways to say
    "you". Of prompts in those languages too little is known to be sure of anything.
    """
    if not prompt or base_code(answer_language) == "en":
        return False
    if base_code(prompt_language) != "en":
        return True
    small = prompt.lower().replace("’", "'")
    return bool(ADDRESSES.search(small)) or _may_be_a_command(prompt) or _is_past(small)


def differs_in_gender(given: str, wanted: str, language: str) -> bool:
    return any(
        given.removesuffix(ours) == wanted.removesuffix(theirs)
        for endings in GENDER_ENDINGS.get(base_code(language), ())
        for ours in endings
        for theirs in endings
        if given.endswith(ours) and wanted.endswith(theirs)
    )


def _may_be_a_command(prompt: str) -> bool:
    words = list(words_of(prompt, "en"))
    if not words or OPENS_A_STATEMENT.match(words[0].text.lower()):
        return False
    is_name = lemma_of(words[0], "en").istitle()
    return not is_name


def _is_past(prompt: str) -> bool:
    return any(
        word.text in ("was", "were", "had")
        or (lemma_of(word, "en").lower() != word.text and not word.text.endswith(("s", "ing")))
        for word in words_of(prompt, "en")
        if len(word.text) > 2 and word.text not in ("are", "him", "her") and "'" not in word.text
    )
