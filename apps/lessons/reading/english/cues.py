"""The words around a term that show that it is being introduced."""

import re

_ARTICLE = r"(?:(?:an?|the) )?"
_OPEN = rf"{_ARTICLE}[“\"‘']?$"
_NOT_SOMEONE = r"(?<!\bhe )(?<!\bshe )(?<!\bthey )(?<!\bwe )(?<!\bi )(?<!\bha[sd] )"
_ASIDE = (
    r"(?: \([^()]{1,40}\))?(?:, (?:which|or|also) [^,]{1,80},|(?<=[ly]) of the \w+(?: \w+)?(?=,))?"
    r"(?:,? (?:on the other hand|in contrast|by contrast|however|then|in turn|in simple terms),?)?"
)
_ADVERB = r"(?:(?:\w+ly|also|often|sometimes) )?"
_NAMES = "concept|idea|notion|theory|philosophy|field|practice|principle|process|policy|doctrine"

_SETS = "types|kinds|forms|categories|classes|stages|phases|steps|components|levels|parts"

_BEFORE = {
    "is called": rf"(?:{_NOT_SOMEONE}\bcalled|known as|\btermed|referred to as|\bdubbed"
    rf"|said to be|\bthe (?:term|phrase|word)|\bwhat [\w ]{{1,30}} (?:calls?|called|termed)"
    rf"|\brefer(?:s|red)? to [\w ]{{1,40}} as|\b(?:calls?|called) (?:this|these|it|them)(?: \w+)?"
    rf"|(?<!\ba )\bdefine[sd]?) {_OPEN}",
    "is named": rf"\b(?:called|named|calls|coined|labell?ed) (?!on |for |upon )"
    rf"[\w’' ]{{3,50}}{_OPEN}",
    "concept of": rf"\b(?:{_NAMES}|system|state|phenomenon) of {_OPEN}",
    "or": rf"[,(]\s?or {_OPEN}|\bor [“\"]$",
    "according to": r"\baccording to the $",
    "colon": rf"(?:: |—){_OPEN}",
    "opens": rf"(?:^|; |, while |, whereas )(?:[^,]{{1,45}}, )?(?:an? \w+[’']s )?{_OPEN}",
    "one of a set": rf"\b(?:two|three|four|five) (?:\w+ )?(?:{_SETS})\b[^:—]{{0,50}}(?:: |—| are )"
    rf"(?:[\w -]{{3,30}}(?:,| and|, and) ){{0,4}}{_OPEN}"
    r"|\b(?:first|second|third|next|last|final) (?:step|stage|phase)\b"
    rf"[^,]{{0,40}}(?: is|,) {_OPEN}",
    "contrasted": rf"(?:\b(?:distinguish\w*|distinction|difference) between (?:[^,]{{3,70}} and )?"
    rf"|\b(?:versus|vs\.|as opposed to|in contrast,|by contrast,|whereas) ){_OPEN}",
    "an instance": r"^(?:for (?:example|instance)|consider|imagine|suppose)\b.*",
    "in a": r"^(?:[^,]{1,25}, )?(?:in|with|under) an? $",
    "is": rf"\b(?:is|are|was|were|as) {_OPEN}",
    "results in": rf"\b(?:results? in|leads? to|led to|causes?|involves?|creates?) {_OPEN}",
    "quoted": r"[“\"‘]$",
}
_AFTER = {
    "is a": rf"{_ASIDE} (?:is|are) {_ADVERB}"
    r"(?:an?|the|any|one(?! example)|defined|when|those|what)\b"
    rf"|{_ASIDE} are (?:\w+ ){{0,2}}\w+s (?:that|which|of|with|who|in)\b",
    "means": rf"{_ASIDE} {_ADVERB}(?:refers? to|means?|describes?|stands for|consists? of|involves?"
    r"|(?:occurs?|happens?|exists?|arises?) (?:when|if|where|as)|can be (?:defined|understood)"
    r"|(?:argue|assert|state|hold|suggest|propose|posit|claim|maintain|say)s? that"
    r"|is (?:characteri[sz]ed|marked|based|used)|measures|focuses|emphasi[sz]es|studies"
    r"|points out|seeks to|identifies|(?:views?|sees?|regards?|treats?) [\w ]{3,30} as)\b",
    "so called": r"[”\"]?, as (?:it|they|some|\w+s) [\w ]{0,12}(?:call|referred|known|put it)",
    "contrasted": r" (?:versus|vs\.) |, (?:on the other hand|in contrast|by contrast),",
    "are": rf"{_ASIDE} (?:is|are)\b",
    "glossed": r"(?: \([^()]{1,40}\))?[”\"]?(?:,[”\"]? (?:an?|the|or|that is|meaning|i\.e\.)[ ,]"
    r"|\s?[—–]\s?(?:an?|the|that is)\b)",
    "which is": r"(?: \([^()]{1,40}\))?[”\"]?,?[”\"]? (?:which (?:is|are|was|means?|refers?|occurs?"
    r"|involves?|describes?|states?|holds?)|in which|whereby|wherein)\b",
    "which": r"[”\"]?,[”\"]? (?:which|who|where)\b",
    "dash": r"[”\"]?(?:\s?[—–](?!\s?(?:from|and|but|in)\b)|:)",
    "abbreviated": r" \((?:or )?[A-Z][A-Za-z]?[A-Z]+s?\)",
    "aside": r" \((?!see|shown|e\.g|for example|[^()]* versus )[a-z]",
    "ends": r"[”\"]?(?: \([^()]{1,60}\))?[.;]",
}
BEFORE = {name: re.compile(each, re.IGNORECASE) for name, each in _BEFORE.items()}
AFTER = {name: re.compile(each) for name, each in _AFTER.items()}
_IMPLIED = {
    "is called": ("is named", "is"),
    "which is": ("which",),
    "is a": ("are",),
    "means": ("are",),
    "glossed": ("dash",),
}
_OPENING_PHRASE = re.compile(
    r"(?:[^,]{1,20}, )?(?:in|on|at|by|for|with|under|as|if|when|once|after|before|while|although"
    r"|because|since|unlike|like|during|through|from|to|according|despite|everywhere|among)\b[^,]*"
    r"|\w+ly",
    re.IGNORECASE,
)
_RESTATES = re.compile(
    r"(?:That is|In other words|(?:Stated|Put) simply|In simple terms|This means)"
)
_SOMEONE_CALLED = re.compile(r"(?:(?:^|, )[A-Z][a-z]+|\bone) called $")
_IN_A_LIST = re.compile(r"(?:\w, \w+,|\bboth [\w ]+ and) $")
_REACH = 120


def cues_around(sentence: str, start: int, end: int, following: str) -> set[str]:
    found = {n for n, cue in BEFORE.items() if cue.search(sentence, max(start - _REACH, 0), start)}
    found |= {name for name, cue in AFTER.items() if cue.match(sentence, end)}
    found -= {weaker for cue in found for weaker in _IMPLIED.get(cue, ())}
    if _OPENING_PHRASE.fullmatch(sentence, 0, end):
        found.discard("glossed")  # "In mammals, the eye…" has no gloss.
    if _IN_A_LIST.search(sentence, max(start - _REACH, 0), start):
        found -= {"glossed", "ends"}
    if "opens" not in found and sentence.endswith(" of ", 0, start):
        found -= {"is a", "are"}  # "A use of steam is the…" defines no steam.
    if "in a" in found and not sentence.startswith(",", end):
        found.remove("in a")
    if "opens" in found:
        found |= {f"opens + {each}" for each in found & {"is a", "means", "are", "glossed"}}
    if "ends" in found and _RESTATES.match(following):
        found.add("restated")
    if _SOMEONE_CALLED.search(sentence, 0, start):
        found.discard("is called")  # What follows is the thing, and its name comes later.
    if "is called" in found:
        found.discard("an instance")
    if {"is", "ends"} <= found or ("is" in found and sentence.startswith(": ", end)):
        found.add("is + ends")
    return found
