"""Short parts with commas between them that are one answer all the same."""

from itertools import combinations

from .dictionary import lemma_of
from .languages import Language


def _set(phrases: str) -> frozenset[str]:
    return frozenset(phrases.split(", "))


PRONOUNS = _set(
    "i, you, he, she, it, we, they, him, her, them, his, its, ich, du, er, sie, es, wir, ihr, yo, "
    "tú, él, ella, usted, ellos, ellas, ustedes, je, tu, il, elle, on, nous, vous, ils, elles, io, "
    "lui, lei, eu, ele, ela, você, hij, zij, han, hon, я, он, она, оно"
)
_THANKS = _set(
    "thanks, thank you, many thanks, cheers, danke, danke schön, vielen dank, gracias, "
    "muchas gracias, merci, merci beaucoup, grazie, obrigado, obrigada, dank je, bedankt, tack, "
    "спасибо, 谢谢, ありがとう"
)
_PLEASE = _set(
    "please, bitte, por favor, s'il vous plaît, s'il te plaît, per favore, alstublieft, graag, "
    "пожалуйста, どうぞ, おねがいします, お願いします"
)
_OPENERS = _set(
    "yes, no, ok, okay, oh, well, sorry, pardon, excuse me, hello, hi, goodbye, bye, welcome, "
    "good morning, good afternoon, good evening, good night, ja, nein, doch, hallo, guten morgen, "
    "guten tag, guten abend, gute nacht, sí, hola, adiós, perdón, buenos días, buenas tardes, "
    "buenas noches, oui, non, bonjour, bonsoir, au revoir, sì, ciao, buongiorno, buonasera, sim, "
    "não, olá, bom dia, nee, да, нет, привет"
)
_PEOPLE_ADDRESSED = _set(
    "sir, madam, ma'am, miss, doctor, teacher, everyone, everybody, friend, my friend, friends, "
    "mum, mom, dad, darling, dear, world, children, mein herr, kinder, mama, papa, señor, señora, "
    "señorita, amigo, amiga, mamá, monsieur, madame, mademoiselle, maman, signore, signora, "
    "senhor, senhora, meneer, mevrouw"
)


def is_one_utterance(parts: list[str]) -> bool:
    """As are "no, thanks" and "yes, I do". The parts are in lower case."""
    first, last = parts[0], parts[-1]
    for courtesy in (_THANKS, _PLEASE):
        if last in courtesy:
            return first not in courtesy
    if first not in _OPENERS | _THANKS | _PLEASE or last in _OPENERS:
        return False
    subject, *rest = last.replace("'", " ").split()
    return last in _PEOPLE_ADDRESSED or (subject in PRONOUNS and bool(rest) and first in _OPENERS)


def are_forms_of_one_word(parts: list[str], language: Language) -> bool:
    """As are "go, went, gone". Outside English, two forms are usually two genders."""
    if len(parts) < (2 if language.code == "en" else 3):
        return False
    words = [part.split()[-1] for part in parts]
    if len(set(words)) < len(set(parts)):  # As in "give up, put up".
        words = [part.split()[0] for part in parts]
    known = [(word, lemma) for word in words if (lemma := lemma_of(word, language))]
    shares_a_word = len(set(words)) < len(set(parts))
    return not shares_a_word and any(set(a) & set(b) for a, b in combinations(known[:4], 2))
